// Chapter 24: any length. README.md is the lesson, and the .cuh files in given/ have the types.
// NVRTC compiles this file too, and has no standard library. Of that, use only std::min, std::max and the integer
// types. Chapter 25 includes this file, so any function that you add should be a template, or inline.
#include "24_gpu_any_length/given/methods.cuh"
#include "core/todo.hpp"

namespace fftbook::ch24 {

// In each template, L is a Layout or a method, and R is a list of Radices. All the threads of a block call each device
// function together, and each function ends with a barrier if it has written to shared memory.

/// One pass in place over every row. It splits the transform of each run of R::span slots into R::radix transforms of
/// R::stride slots. `twiddles[k]` is e^(−2πi·k/span). Slots from `Used` on are read as zero.
template <typename L, typename R, int Used = L::slots>
FFTBOOK_IN_REGISTERS void split(const Twiddle<typename L::Point>* twiddles) {
  // STEP split: each butterfly's outputs, with their twiddles, take the places of its legs.
  FFTBOOK_TODO("split");
  // END STEP
}

/// Undoes split(), but leaves every value R::radix times as great. Slots from `Used` on need not be written.
template <typename L, typename R, int Used = L::slots>
FFTBOOK_IN_REGISTERS void merge(const Twiddle<typename L::Point>* twiddles) {
  // STEP merge: undo what split() did to each butterfly, in the opposite order.
  FFTBOOK_TODO("merge");
  // END STEP
}

/// All the passes in R. Each one's table follows that of the one before. This one is written for you, as a model.
template <typename L, typename R>
FFTBOOK_IN_REGISTERS void split_all(const Twiddle<typename L::Point>* twiddles) {
  if constexpr (R::radix > 1) split<L, R>(twiddles);
  if constexpr (R::stride > 1) split_all<L, typename R::Rest>(twiddles + R::stride);
}

template <typename L>
__device__ void MixedRadix<L>::transform(const Tables<Point>& tables) {
  split_all<L, typename L::Passes>(tables.rows);
}

/// From `ends` to the rows. Only the block's first `ffts` FFTs exist, and its FFT f is number L::fft_id(f).
template <typename L, typename Ends>
FFTBOOK_IN_REGISTERS void first_pass(const Ends& ends, const Tables<typename L::Point>& tables, unsigned ffts) {
  // STEP outer: split each FFT by the radix A, and put each output where its row's transform wants it.
  FFTBOOK_TODO("outer");
  // END STEP
}

/// From the transformed rows to `ends`.
template <typename L, typename Ends>
FFTBOOK_IN_REGISTERS void last_pass(const Ends& ends, const Tables<typename L::Point>& tables, unsigned ffts) {
  // STEP outer: join each B rows by the radix B, so that neighbouring butterflies give neighbouring bins.
  FFTBOOK_TODO("outer");
  // END STEP
}

template <typename Method, typename Ends>
__global__ void __launch_bounds__(Method::threads, Method::blocks)
    fft_kernel(Ends ends, Tables<typename Method::Point> tables, std::int64_t count) {
  if constexpr (requires { ends.start_block(0, 0); }) ends.start_block(Method::fft_id(0), Method::n);
  const auto ffts = static_cast<unsigned>(std::min<std::int64_t>(Method::ffts, count - Method::fft_id(0)));
  first_pass<Method>(ends, tables, Method::ffts == 1 ? 1 : ffts);
  Method::transform(tables);
  last_pass<Method>(ends, tables, Method::ffts == 1 ? 1 : ffts);
}

/// Transforms every row by the passes in R, lets `change(bins, row, b)` alter the outputs of each innermost butterfly
/// b, and transforms back with no division. Slots from `Used` on start as zero, and are not wanted at the end.
template <typename L, typename R, int Used = L::slots, typename Change>
FFTBOOK_IN_REGISTERS void round_trip(const Twiddle<typename L::Point>* twiddles, const Change& change) {
  // STEP convolve: split, go round the shorter runs, and merge. The innermost bins stay in registers.
  FFTBOOK_TODO("convolve");
  // END STEP
}

/// This one is written for you, as a model for Rader's.
template <typename L>
__device__ void Bluestein<L>::transform(const Tables<Point>& tables) {
  round_trip<L, typename L::Passes, L::middle>(
      tables.rows, [&](auto& bins, typename L::RowView /*row*/, unsigned b) { L::apply_filter(bins, tables, b); });
}

/// On the host: fills the two tables of Rader's algorithm for the prime `p`, whose nonzero remainders are all powers of
/// `g`. Each has p entries. Slot q gets sample g^q and gives bin g^(−q). Sample 0 and bin 0 are in slot p − 1.
inline void rader_slots(int p, int g, std::uint16_t* sample_slot, std::uint16_t* bin_slot) {
  // STEP order: give every sample and every bin its slot.
  FFTBOOK_TODO("order");
  // END STEP
}

template <typename L>
__device__ void Rader<L>::transform(const Tables<Point>& tables) {
  // STEP rader: convolve the M slots, and bring in sample 0, which is in slot M and must become bin 0.
  FFTBOOK_TODO("rader");
  // END STEP
}

// The program keeps this file's text, to give it to NVRTC.
FFTBOOK_EMBED(any_length_text, __FILE__);

}  // namespace fftbook::ch24
