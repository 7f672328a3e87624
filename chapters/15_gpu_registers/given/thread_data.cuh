/// @file
/// One thread's registers, a padded view of shared memory, and the roots and butterflies that work on them.
#pragma once

#include "11_butterfly_generator/butterflies.hpp"
#include "15_gpu_registers/given/block_layout.hpp"
#include "core/inline.hpp"
#include "gpu/complex.hpp"
#include "gpu/scale.hpp"

namespace fftbook::ch15 {

using fftbook::Scale;  // Exercises call it ch15::Scale.

/// A view of one FFT's N elements in shared memory, with `gap` elements of padding after each `period`.
template <typename Point>
struct PaddedView {
  Point* memory;
  unsigned period = 1, gap = 0;

  /// Element `start` + `offset`. Any split gives the same element, but when `offset` is a constant, the compiler can
  /// work out one address for all the elements with the same `start`.
  __device__ Point& operator()(unsigned start, unsigned offset = 0) const {
    return (memory + start + (start + offset % period) / period * gap)[offset + offset / period * gap];
  }
};

/// One thread's E elements of an FFT of N points. T = N/E threads share the FFT, in a strided layout.
template <typename Point, int N, int E = points_for(N)>
struct ThreadData {
  static constexpr int elements_per_thread = E;
  static constexpr int threads_per_fft = N / E;  ///< T, which is also the stride between a thread's elements.

  unsigned t;       ///< This thread's index among the T threads of its FFT.
  Point* memory;    ///< This FFT's part of shared memory.
  Point values[E];  ///< `values[e]` is element t + e·T. Index it only by compile-time constants.

  /// `memory`, padded so that the outputs of a pass have no bank conflicts. Neighbouring threads write runs of `l`
  /// elements that are `l`·`radix` apart, and so would use the same banks. A gap of `l` moves each run to the next
  /// banks.
  __device__ PaddedView<Point> padded_view(unsigned radix, unsigned l) const {
    const unsigned row = bank_row<Point>, period = std::max(l * radix, row);
    return {memory, period, l < row && 8 * l <= period ? l : 0};
  }
};

/// The start of the block's shared memory.
template <typename Point>
__device__ Point* shared_memory() {
  // One name cannot be declared with two types.
  if constexpr (std::is_same_v<Point, float2>) {
    extern __shared__ float2 memory[];
    return memory;
  } else {
    extern __shared__ double2 double_memory[];
    return double_memory;
  }
}

/// This thread's data, all zeros. `threadIdx.x` is its index within an FFT, and `threadIdx.y` picks the block's FFT.
template <typename Point, int N, int E = points_for(N)>
__device__ ThreadData<Point, N, E> make_thread_data() {
  // The remainder changes nothing, but tells the compiler how small t is.
  return {threadIdx.x % (N / E), shared_memory<Point>() + threadIdx.y * shared_elements_for(N), {}};
}

/// e^(−2πi·turns), to full precision.
__device__ inline float2 root(float turns) {
  float2 result;
  sincospif(-2 * turns, &result.y, &result.x);
  return result;
}

__device__ inline double2 root(double turns) {
  double2 result;
  sincospi(-2 * turns, &result.y, &result.x);
  return result;
}

/// Replaces `legs` by their forward transform, with the code that chapter 11 wrote.
template <typename Point, int Radix>
FFTBOOK_IN_REGISTERS void butterfly(Point (&legs)[Radix]) {
  RealOf<Point> re[Radix], im[Radix];
  FFTBOOK_UNROLL
  for (int j = 0; j < Radix; ++j) re[j] = legs[j].x, im[j] = legs[j].y;
  ch11::generated::butterfly<RealOf<Point>>(re, im);
  FFTBOOK_UNROLL
  for (int q = 0; q < Radix; ++q) legs[q] = {re[q], im[q]};
}

}  // namespace fftbook::ch15
