/// @file
/// What one thread holds of a transform, and the small tools that go with it.
#pragma once

#include "11_butterfly_generator/butterflies.hpp"
#include "15_gpu_registers/given/scale.hpp"
#include "15_gpu_registers/given/teams.hpp"
#include "core/inline.hpp"
#include "gpu/complex.hpp"

namespace fftbook::ch15 {

/// A team's N places in shared memory, with `gap` unused ones after each `period`.
template <typename Point>
struct Board {
  Point* memory;
  unsigned period = 1, gap = 0;

  /// Place `start` + `offset`. Any split gives the same place, but when `offset` is a constant, the compiler can work
  /// out one address for all the places with the same `start`.
  __device__ Point& operator()(unsigned start, unsigned offset = 0) const {
    return (memory + start + (start + offset % period) / period * gap)[offset + offset / period * gap];
  }
};

/// N points are dealt out like cards to a team of T = N/E threads. This is the hand of one of them.
template <typename Point, int N, int E = points_for(N)>
struct Hand {
  static constexpr int team = N / E;  ///< T

  unsigned t;       ///< This thread's number in its team.
  Point* memory;    ///< The team's part of shared memory.
  Point values[E];  ///< `values[e]` is element t + e·T. Index it only by what the compiler can work out.

  /// For the outputs of a pass. Neighbouring threads write runs of `l` that are `l`·`radix` apart, and so would crowd
  /// into the same `l` columns of the banks. A gap of `l` moves each run on to the next columns.
  __device__ Board<Point> board(unsigned radix, unsigned l) const {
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

/// A hand of zeros, in a block whose x axis runs along a team and whose y axis counts the teams.
template <typename Point, int N, int E = points_for(N)>
__device__ Hand<Point, N, E> take_hand() {
  // The remainder changes nothing, but tells the compiler how small t is.
  return {threadIdx.x % (N / E), shared_memory<Point>() + threadIdx.y * room_for(N), {}};
}

/// For the tests. It changes nothing, but leaves each thread reading its neighbour's place, as an exchange would.
template <int N, int E>
__device__ void leave_shared_memory_in_use(Hand<float2, N, E>& hand) {
  hand.memory[hand.t] = {0, 0};
  __syncthreads();
  hand.values[0] = hand.values[0] + hand.memory[(hand.t + 1) % hand.team];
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
