/// @file
/// A kernel that calls a function once for each element of a matrix.
#pragma once

#include "24_gpu_any_length/given/kernel.cuh"
#include "gpu/grid.hpp"

namespace fftbook::cuda {

template <typename Function>
__global__ void elementwise_kernel(std::int64_t size, std::int64_t width, Function function) {
  const std::int64_t id = std::int64_t{blockIdx.x} * blockDim.x + threadIdx.x, row = id / width;
  if (id < size) function(row, id - row * width);
}

/// `function(row, column)`.
template <typename Function>
void for_each_element(std::int64_t rows, std::int64_t width, cudaStream_t stream, const Function& function) {
  elementwise_kernel<<<ch24::grid_for(rows * width, block_size), block_size, 0, stream>>>(rows * width, width,
                                                                                          function);
  CUDA_CHECK(cudaGetLastError());
}

/// e^(−πi·j/n), worked out in double.
template <typename Point>
__device__ Point half_turn_root(std::int64_t j, std::int64_t n) {
  double sine = 0, cosine = 0;
  sincospi(-static_cast<double>(j) / static_cast<double>(n), &sine, &cosine);
  return {static_cast<RealOf<Point>>(cosine), static_cast<RealOf<Point>>(sine)};
}

}  // namespace fftbook::cuda
