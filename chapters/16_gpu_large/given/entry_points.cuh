/// @file
/// The launch of the exercise's kernel, and the plan that calls it.
/// The build compiles this after the exercise, in the same translation unit.
#pragma once

#include "16_gpu_large/given/plan.cuh"

namespace fftbook::ch16 {

template <typename Point>
void run_pass(const Point* in, Point* out, int n, std::int64_t batch, Pass pass, Direction direction,
              cudaStream_t stream) {
  const Block<Point> block(pass);
  const auto tiles = static_cast<unsigned>(batch * (n / pass.radix / pass.width));
  const Scale<Point> before = pass.l == 1 ? Scale<Point>::before(direction) : Scale<Point>{};
  const Scale<Point> after = pass.l * pass.radix == n ? Scale<Point>::after(direction, n) : Scale<Point>{};
  Radices::dispatch(pass.radix, [&]<std::size_t R>() {
    allow_shared_memory(pass_kernel<Point, R>, block.shared_bytes);
    pass_kernel<Point, R><<<tiles, block.threads, block.shared_bytes, stream>>>(in, out, n, pass.l, before, after);
  });
  CUDA_CHECK(cudaGetLastError());
}

// Chapter 23 has a last pass of its own, and takes its first from here.
template void run_pass(const float2*, float2*, int, std::int64_t, Pass, Direction, cudaStream_t);

}  // namespace fftbook::ch16
