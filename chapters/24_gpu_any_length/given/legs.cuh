/// @file
/// What one thread does to the legs of a butterfly, and how a block's threads share the butterflies of a pass.
#pragma once

#include <algorithm>
#include <cstdint>

#include "11_butterfly_generator/butterflies.hpp"
#include "24_gpu_any_length/given/prime_butterfly.cuh"

namespace fftbook::ch24 {

/// Replaces `legs` by their forward transform, with the code that chapter 11 wrote.
template <typename Point, int Radix>
FFTBOOK_IN_REGISTERS void butterfly(Point (&legs)[Radix]) {
  if constexpr (Radix > 32) {
    prime_butterfly(legs);
  } else {
    RealOf<Point> re[Radix], im[Radix];
    FFTBOOK_UNROLL
    for (int j = 0; j < Radix; ++j) re[j] = legs[j].x, im[j] = legs[j].y;
    ch11::generated::butterfly<RealOf<Point>>(re, im);
    FFTBOOK_UNROLL
    for (int q = 0; q < Radix; ++q) legs[q] = {re[q], im[q]};
  }
}

/// The inverse, with no division. Its output q is the forward transform's output −q, and renaming registers is free.
template <typename Point, int Radix>
FFTBOOK_IN_REGISTERS void inverse_butterfly(Point (&legs)[Radix]) {
  butterfly(legs);
  FFTBOOK_UNROLL
  for (int q = 1; 2 * q < Radix; ++q) {
    const Point kept = legs[q];
    legs[q] = legs[Radix - q];
    legs[Radix - q] = kept;
  }
}

/// An entry of a table of twiddles: a root of unity, and its fourth power.
template <typename Point>
struct alignas(16) Twiddle {
  Point w, w4;
};

template <typename Point>
__device__ Twiddle<Point> conjugate(Twiddle<Point> root) {
  return {fftbook::conjugate(root.w), fftbook::conjugate(root.w4)};
}

/// Multiplies leg j by wʲ.
template <typename Point, int Radix>
FFTBOOK_IN_REGISTERS void twiddle(Point (&legs)[Radix], Twiddle<Point> root) {
  const Point w2 = root.w * root.w, low[3] = {root.w, w2, w2 * root.w};
  Point high = root.w4;
  FFTBOOK_UNROLL
  for (int j = 1; j < Radix; ++j) {
    if (j > 4 && j % 4 == 0) high = high * root.w4;
    legs[j] = legs[j] * (j < 4 ? low[j - 1] : j % 4 == 0 ? high : high * low[j % 4 - 1]);
  }
}

/// What neighbouring threads take: neighbouring butterflies of one line, or the same butterfly of neighbouring lines.
enum class Lanes { along, across };

/// Calls `body(line, b)` once for each of `Lines` lines and each b below `Count`, shared among the block's `Threads`.
/// A thread may get several calls, or none, so `body` must have no barrier. It reads `Radix` elements.
template <int Threads, int Lines, int Count, int Radix, Lanes lanes, typename Body>
FFTBOOK_IN_REGISTERS void for_each_butterfly(const Body& body) {
  constexpr unsigned all = Lines * Count, whole_rounds = all / Threads;
  const auto call = [&](unsigned id) {
    if constexpr (lanes == Lanes::along) {
      body(Lines == 1 ? 0 : id / Count, Lines == 1 ? id : id % Count);
    } else {
      body(id % Lines, id / Lines);
    }
  };
  // The remainder changes nothing, but tells the compiler how small the index is.
  const unsigned thread = threadIdx.x % Threads;
  if constexpr (Radix <= 8) {
    // Short butterflies go several at a time, with no branch between them, so that a thread has enough loads in flight.
    FFTBOOK_UNROLL_BY(16 / Radix)
    for (unsigned round = 1; round <= whole_rounds; ++round) call(thread + (round - 1) * Threads);
    if (thread + whole_rounds * Threads < all) call(thread + whole_rounds * Threads);
  } else {
    FFTBOOK_UNROLL_BY(1)
    for (unsigned id = thread; id < all; id += Threads) call(id);
  }
}

/// The start of the block's shared memory.
template <typename Point>
__device__ Point* shared_memory() {
  extern __shared__ double2 block_memory[];
  return reinterpret_cast<Point*>(block_memory);
}

}  // namespace fftbook::ch24
