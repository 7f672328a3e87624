/// @file
/// A kernel's sizes, all as template arguments, and the rows of shared memory that follow from them.
#pragma once

#include "24_gpu_any_length/given/legs.cuh"

namespace fftbook::ch24 {

/// N = A·P·B: the first pass's radix, the middle length, and the last pass's radix. Any of them may be 1.
template <int A, int P, int B>
struct Factors {
  static constexpr int first = A, middle = P, last = B, n = A * P * B;
};

/// The passes over a row that are still to come. The next one splits each run of `span` slots into `radix` runs of
/// `stride` slots, and `Rest` are those after it.
template <int Radix, int... Later>
struct Radices {
  using Rest = Radices<Later...>;
  static constexpr int radix = Radix, stride = Rest::span, span = radix * stride, innermost = Rest::innermost;
};

template <int Radix>
struct Radices<Radix> {
  static constexpr int radix = Radix, stride = 1, span = radix, innermost = radix;
};

/// The FFTs and the threads in a block, and how many blocks the compiler must leave registers for.
template <int Ffts, int Threads, int Blocks = 1>
struct BlockSize {
  static constexpr int ffts = Ffts, threads = Threads, blocks = Blocks;
};

/// Against bank conflicts: the spare elements after each row, each B rows and each FFT, and what a warp takes.
template <int AfterRow = 0, int AfterGroup = 0, int AfterFft = 0, Lanes InRows = Lanes::along>
struct Padding {
  static constexpr int after_row = AfterRow, after_group = AfterGroup, after_fft = AfterFft;
  static constexpr Lanes row_lanes = InRows;
};

/// One row of shared memory, with `Gap` spare elements after each `Period` slots.
template <typename Point, unsigned Period, unsigned Gap>
struct Row {
  Point* memory;

  /// Slot `start` + `offset`. For a butterfly's leg, give its first slot and a constant, so that all its legs share one
  /// address.
  __device__ Point& operator()(unsigned start, unsigned offset = 0) const {
    if constexpr (Gap == 0) return (memory + start)[offset];
    return (memory + start + (start + offset % Period) / Period * Gap)[offset + offset / Period * Gap];
  }
};

/// What a plan has made for its kernel, on the device.
template <typename Point>
struct Tables {
  const Twiddle<Point>* first;       ///< Entry b is e^(−2πi·b/N), for b below P·B.
  const Twiddle<Point>* last;        ///< Entry k is e^(−2πi·k/(P·B)), for k below P.
  const Twiddle<Point>* rows;        ///< For each pass over a row in turn, e^(−2πi·k/span) for k below its stride.
  const Point* spectrum;             ///< The filter's, for apply_filter().
  const Point* chirp;                ///< Bluestein's, for each index below P.
  const std::uint16_t* sample_slot;  ///< Where a row's transform wants each of its P samples.
  const std::uint16_t* bin_slot;     ///< Where it leaves each bin.
};

template <typename PointType, typename FactorList, typename RadixList, typename Size, typename Pad = Padding<>>
struct Layout : FactorList, Size, Pad {
  using Point = PointType;
  using Passes = RadixList;

  /// M, the slots of a row that its passes work on.
  static constexpr int slots = Passes::span;
  static constexpr int rows = Size::ffts * FactorList::first * FactorList::last;

  /// With an even innermost radix, neighbouring butterflies would start in the same banks.
  static constexpr int gap = Passes::stride > 1 && Passes::innermost % 2 == 0 ? 1 : 0;
  using RowView = Row<Point, Passes::innermost, gap>;

  /// The number in the batch of the block's FFT `f`.
  static __device__ std::int64_t fft_id(unsigned f) { return std::int64_t{blockIdx.x} * Size::ffts + f; }

  /// Row number `r` of the block's `rows`.
  static __device__ RowView row(unsigned r) {
    constexpr unsigned group = FactorList::last, fft = FactorList::first * group;
    return {shared_memory<Point>() + r * row_pitch + r / group * Pad::after_group + r / fft * Pad::after_fft};
  }

  /// Row (a, c) of the block's FFT number `f`, where a is below A and c is below B.
  static __device__ RowView row(unsigned f, unsigned a, unsigned c) {
    return {shared_memory<Point>() + f * fft_pitch + a * group_pitch + c * row_pitch};
  }

  /// Calls `body(row, b)` for every row, and each butterfly b of a pass with that radix.
  template <int Radix, typename Body>
  static __device__ void for_each_in_rows(const Body& body) {
    // The wait for shared memory is short, so half as many loads in flight are enough.
    for_each_butterfly<Size::threads, rows, slots / Radix, 2 * Radix, Pad::row_lanes>(
        [&](unsigned r, unsigned b) { body(row(r), b); });
  }

  /// Calls `body(f, b)` for each FFT f of the block, and each butterfly b of a first or last pass with that radix.
  template <int Radix, Lanes lanes, typename Body>
  static __device__ void for_each_in_ffts(const Body& body) {
    for_each_butterfly<Size::threads, Size::ffts, FactorList::n / Radix, Radix, lanes>(body);
  }

  /// Multiplies the outputs of innermost butterfly `b` by the filter's spectrum, which has been divided by M.
  static __device__ void apply_filter(Point (&bins)[Passes::innermost], const Tables<Point>& tables, unsigned b) {
    FFTBOOK_UNROLL
    for (int q = 0; q < Passes::innermost; ++q)
      bins[q] = bins[q] * (tables.spectrum + b)[q * (slots / Passes::innermost)];
  }

  // How a row's samples go in and its bins come out. A method replaces those of the three that it needs to.
  static __device__ unsigned sample_slot(const Tables<Point>& /*tables*/, unsigned p) { return p; }
  static __device__ unsigned bin_slot(const Tables<Point>& /*tables*/, unsigned k) { return k; }
  static __device__ Point weighted(const Tables<Point>& /*tables*/, unsigned /*index*/, Point value) { return value; }

 private:
  static constexpr unsigned last_slot = std::max(slots, FactorList::middle) - 1;
  static constexpr unsigned row_pitch = last_slot + last_slot / Passes::innermost * gap + 1 + Pad::after_row;
  static constexpr unsigned group_pitch = FactorList::last * row_pitch + Pad::after_group;
  static constexpr unsigned fft_pitch = FactorList::first * group_pitch + Pad::after_fft;
};

/// Whether slot `start` + `offset` is below `Used`. Give a constant `offset`, and the compiler can often tell.
template <typename L, int Used>
__device__ bool is_used(unsigned start, unsigned offset) {
  return Used == L::slots || (offset < Used && start < Used - offset);
}

}  // namespace fftbook::ch24
