/// @file
/// A block's view of its tile, and the launch of a pass.
#pragma once

#include "15_gpu_registers/given/core.cuh"
#include "16_gpu_large/given/passes.hpp"

namespace fftbook::ch16 {

using ch15::Scale;
using ch15::ThreadData;

/// The data of thread `t` of the FFT that does `column` of this block's tile. Its values are zeros, and its `memory` is
/// that column's shared memory, whichever thread asks.
template <typename Point, int R, int E>
__device__ ThreadData<Point, R, E> thread_data_of(unsigned column, unsigned t) {
  return {t % (R / E), ch15::shared_memory<Point>() + column * pitch<Point>(R, blockDim.x), {}};
}

/// The number of this thread's butterfly, counting on through the whole batch.
__device__ inline std::int64_t butterfly_number() { return std::int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }

/// Asks the L2 cache for this thread's share of what later blocks will load. A block of 128 KB has its multiprocessor
/// to itself, so nothing else can load there while it works. Smaller blocks gain nothing. It changes no result, so the
/// emulator and the profiler leave it out.
template <int R, int E, typename Point>
__device__ void prefetch_later_tile([[maybe_unused]] const Point* in, [[maybe_unused]] unsigned n) {
#if !defined(FFTBOOK_EMULATED) && !defined(FFTBOOK_MODELLED)
  // Memory is slow to deliver a tile's short rows. So the tiles that make up a band of 8 sectors share out its rows,
  // and each fetches whole rows of the band.
  constexpr unsigned sector = 32 / sizeof(Point), sectors_in_row = 8, band = sectors_in_row * sector;
  constexpr unsigned ahead = 48;  // In blocks: about a third of an H100's multiprocessors.
  if constexpr (R >= 2048) {
    const unsigned count = n / R;
    if (R * blockDim.x * sizeof(Point) < ch15::most_bytes || count < band || blockIdx.x + ahead >= gridDim.x) return;
    const std::int64_t number = (std::int64_t{blockIdx.x} + ahead) * blockDim.x;
    const unsigned b = static_cast<unsigned>(number) & (count - 1), column = b % band;
    const unsigned mine = column * (R / sector) + threadIdx.y * blockDim.x + threadIdx.x;
    const Point* corner = in + (number - b) * R + (b - column);
    const Point* first = corner + mine / sectors_in_row * count + mine % sectors_in_row * sector;
    const unsigned step = blockDim.x * (R / E) / sectors_in_row * count;
    FFTBOOK_UNROLL
    for (unsigned e = 0; e < E / sector; ++e) asm volatile("prefetch.global.L2 [%0];" ::"l"(first + e * step));
  }
#endif
}

/// Launches pass_kernel. For an inverse, a first pass conjugates its input, and a last one conjugates and divides.
template <typename Point>
void run_pass(const Point* in, Point* out, int n, std::int64_t batch, Pass pass, Direction direction,
              cudaStream_t stream);

}  // namespace fftbook::ch16
