// Chapter 24, written from the lesson alone.
#include "24_gpu_any_length/given/methods.cuh"
#include "core/todo.hpp"

namespace fftbook::ch24 {

// In each template, L is a Layout or a method, and R is a list of Radices. All the threads of a block call each device
// function together, and each function ends with a barrier if it has written to shared memory.

/// One pass in place over every row. It splits the transform of each run of R::span slots into R::radix transforms of
/// R::stride slots. `twiddles[k]` is e^(−2πi·k/span). Slots from `Used` on are read as zero.
template <typename L, typename R, int Used = L::slots>
FFTBOOK_IN_REGISTERS void split(const Twiddle<typename L::Point>* twiddles) {
  using Point = typename L::Point;
  L::template for_each_in_rows<R::radix>([&](typename L::RowView row, unsigned b) {
    const unsigned k = b % R::stride;
    const unsigned start = b / R::stride * R::span + k;
    Point legs[R::radix];
    FFTBOOK_UNROLL
    for (int j = 0; j < R::radix; ++j)
      legs[j] = is_used<L, Used>(start, j * R::stride) ? row(start, j * R::stride) : Point{0, 0};
    butterfly(legs);
    if constexpr (R::stride > 1) twiddle(legs, twiddles[k]);
    FFTBOOK_UNROLL
    for (int q = 0; q < R::radix; ++q) row(start, q * R::stride) = legs[q];
  });
  __syncthreads();
}

/// Undoes split(), but leaves every value R::radix times as great. Slots from `Used` on need not be written.
template <typename L, typename R, int Used = L::slots>
FFTBOOK_IN_REGISTERS void merge(const Twiddle<typename L::Point>* twiddles) {
  L::template for_each_in_rows<R::radix>([&](typename L::RowView row, unsigned b) {
    const unsigned k = b % R::stride;
    const unsigned start = b / R::stride * R::span + k;
    typename L::Point legs[R::radix];
    FFTBOOK_UNROLL
    for (int q = 0; q < R::radix; ++q) legs[q] = row(start, q * R::stride);
    twiddle(legs, conjugate(twiddles[k]));
    inverse_butterfly(legs);
    FFTBOOK_UNROLL
    for (int j = 0; j < R::radix; ++j) {
      if (is_used<L, Used>(start, j * R::stride)) row(start, j * R::stride) = legs[j];
    }
  });
  __syncthreads();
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
  using Point = typename L::Point;
  constexpr int A = L::first, B = L::last;
  L::template for_each_in_ffts<A, Ends::load_lanes>([&](unsigned f, unsigned b) {
    Point legs[A];
    // A spare FFT's rows get zeros.
    FFTBOOK_UNROLL
    for (int j = 0; j < A; ++j) legs[j] = f < ffts ? ends.load(L::fft_id(f), b + j * (L::n / A)) : Point{0, 0};
    butterfly(legs);
    if constexpr (L::middle * B > 1) twiddle(legs, tables.first[b]);  // Otherwise b is 0.
    // Sample b of y_a is sample p of row (a, c).
    const unsigned p = b / B, c = b % B;
    const unsigned slot = L::sample_slot(tables, p);
    FFTBOOK_UNROLL
    for (int a = 0; a < A; ++a) L::row(f, a, c)(slot) = L::weighted(tables, p, legs[a]);
  });
  __syncthreads();
}

/// From the transformed rows to `ends`.
template <typename L, typename Ends>
FFTBOOK_IN_REGISTERS void last_pass(const Ends& ends, const Tables<typename L::Point>& tables, unsigned ffts) {
  constexpr int A = L::first, B = L::last;
  L::template for_each_in_ffts<B, Ends::store_lanes>([&](unsigned f, unsigned b) {
    if (f >= ffts) return;
    // This butterfly's first bin is b = a + A·k.
    const unsigned a = b % A, k = b / A;
    const unsigned slot = L::bin_slot(tables, k);
    typename L::Point legs[B];
    FFTBOOK_UNROLL
    for (int c = 0; c < B; ++c) legs[c] = L::weighted(tables, k, L::row(f, a, c)(slot));
    if constexpr (L::middle > 1) twiddle(legs, tables.last[k]);
    butterfly(legs);
    FFTBOOK_UNROLL
    for (int q = 0; q < B; ++q) ends.store(L::fft_id(f), b + q * (L::n / B), legs[q]);
  });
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
  if constexpr (R::stride > 1) {
    // Only the outermost pass meets the unused slots: it fills them all.
    split<L, R, Used>(twiddles);
    round_trip<L, typename R::Rest>(twiddles + R::stride, change);
    merge<L, R, Used>(twiddles);
  } else {
    // The legs are neighbours, and every twiddle is 1.
    using Point = typename L::Point;
    L::template for_each_in_rows<R::radix>([&](typename L::RowView row, unsigned b) {
      const unsigned start = b * R::radix;
      Point legs[R::radix];
      FFTBOOK_UNROLL
      for (int j = 0; j < R::radix; ++j) legs[j] = is_used<L, Used>(start, j) ? row(start, j) : Point{0, 0};
      butterfly(legs);
      change(legs, row, b);
      inverse_butterfly(legs);
      FFTBOOK_UNROLL
      for (int j = 0; j < R::radix; ++j) row(start, j) = legs[j];
    });
    __syncthreads();
  }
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
  const int m = p - 1;
  sample_slot[0] = bin_slot[0] = m;
  int power = 1;
  for (int q = 0; q < m; ++q) {
    sample_slot[power] = q;
    bin_slot[power] = (m - q) % m;  // g^q is g^−(m − q).
    power = power * g % p;
  }
}

template <typename L>
__device__ void Rader<L>::transform(const Tables<Point>& tables) {
  round_trip<L, typename L::Passes>(tables.rows, [&](auto& bins, typename L::RowView row, unsigned b) {
    const Point others = bins[0];  // In butterfly 0, the sum of all the samples but the first.
    L::apply_filter(bins, tables, b);
    if (b == 0) {
      const Point x0 = row(L::slots);
      bins[0] = bins[0] + x0;  // The merges carry this to every slot.
      row(L::slots) = x0 + others;
    }
  });
}

// The program keeps this file's text, to give it to NVRTC.
FFTBOOK_EMBED(any_length_text, __FILE__);

}  // namespace fftbook::ch24
