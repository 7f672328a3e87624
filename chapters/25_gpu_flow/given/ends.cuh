/// @file
/// The ends of chapter 24's kernel for the axes of an array, and the sizes of a kernel that does a whole plane.
#pragma once

// The build puts the solution there or, in a hand-out that has none, your own file.
#include "finished/gpu_any_length.cu"

namespace fftbook::ch25 {

using ch24::Lanes;
using ch24::Twiddle;

/// The transforms down the columns of matrices that lie end to end. `in` may be `out`. Column c of matrix m is FFT
/// number m·width + c.
template <typename Point>
struct Columns {
  static constexpr Lanes load_lanes = Lanes::across, store_lanes = Lanes::across;

  const Point* in;
  Point* out;
  std::int64_t height, width;
  Scale<Point> before, after;

  /// The index of element `i` of an FFT.
  __device__ std::int64_t index(std::int64_t fft_id, int i) const;

  __device__ Point load(std::int64_t fft_id, int i) const { return before(in[index(fft_id, i)]); }
  __device__ void store(std::int64_t fft_id, int k, Point value) const { out[index(fft_id, k)] = after(value); }
};

/// Matrices of R1·R2 rows and C1·C2 columns, `Planes` of them in a block of `Threads`.
template <typename PointType, int R1, int R2, int C1, int C2, int Planes, int Threads>
struct PlaneLayout {
  using Point = PointType;
  static constexpr int r1 = R1, r2 = R2, c1 = C1, c2 = C2, height = R1 * R2, width = C1 * C2;
  static constexpr int planes = Planes, threads = Threads;

  /// Each run of C2 elements, and each row, takes an odd number of places. So a warp can step by either with few bank
  /// conflicts.
  static constexpr int run_pitch = C2 | 1, row_pitch = C1 * run_pitch | 1;

  /// The element in row `r` and column `run`·C2 + `j`. The rows are counted on through all the block's planes.
  static __device__ Point& at(unsigned r, unsigned run, unsigned j) {
    return ch24::shared_memory<Point>()[r * row_pitch + run * run_pitch + j];
  }

  /// Calls `body(line, b)` for each of `Lines` lines and each b below `Count`, in a pass with that radix.
  template <int Lines, int Count, int Radix, Lanes lanes, typename Body>
  static __device__ void for_each(const Body& body) {
    ch24::for_each_butterfly<Threads, Lines, Count, Radix, lanes>(body);
  }
};

/// The arguments of plane_kernel.
template <typename Point>
struct Planes {
  const Point* in;
  Point* out;                   ///< It may be `in`.
  std::int64_t count;           ///< Of the matrices.
  const Twiddle<Point>* down;   ///< Entry k is e^(−2πi·k/height), for k below R2.
  const Twiddle<Point>* along;  ///< Entry k is e^(−2πi·k/width), for k below C2.
  Scale<Point> before, after;
};

}  // namespace fftbook::ch25
