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

/// Launches pass_kernel. For an inverse, a first pass conjugates its input, and a last one conjugates and divides.
template <typename Point>
void run_pass(const Point* in, Point* out, int n, std::int64_t batch, Pass pass, Direction direction,
              cudaStream_t stream);

}  // namespace fftbook::ch16
