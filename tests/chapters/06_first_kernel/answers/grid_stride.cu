// Grids of a fixed size that stride over the work, the plain runtime calls, and cuComplex arithmetic. The kernel makes
// its own twiddles, so the step `twiddle` is left out.
#include <cuComplex.h>

#include <algorithm>
#include <cstddef>

#include "first_kernel.hpp"
#include "gpu/check.hpp"

namespace fftbook::ch06 {
namespace {

constexpr float pi = 3.14159265358979F;

__global__ void multiply(float2* values, std::size_t total, float by) {
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < total; i += gridDim.x * blockDim.x) {
    values[i].x *= by;
    values[i].y *= by;
  }
}

__global__ void sums(const float2* x, float2* y, int n, int batch, float sign, float gain) {
  const int k = blockIdx.x * blockDim.x + threadIdx.x;
  if (k >= n) return;
  for (int b = blockIdx.y; b < batch; b += gridDim.y) {
    float2 total = make_float2(0, 0);
    for (int j = 0; j < n; ++j) {
      const float angle = sign * 2 * pi * (j * k % n) / n;
      total = cuCaddf(total, cuCmulf(x[b * n + j], make_float2(cosf(angle), sinf(angle))));
    }
    y[b * n + k] = make_float2(gain * total.x, gain * total.y);
  }
}

}  // namespace

void scale(float2* data, int count, float factor) { multiply<<<40, 96>>>(data, count, factor); }

void scale_host_array(float2* host, int count, float factor) {
  const std::size_t bytes = count * sizeof(float2);
  float2* device = nullptr;
  CUDA_CHECK(cudaMalloc(&device, bytes));
  CUDA_CHECK(cudaMemcpyAsync(device, host, bytes, cudaMemcpyHostToDevice));
  scale(device, count, factor);
  CUDA_CHECK(cudaMemcpyAsync(host, device, bytes, cudaMemcpyDeviceToHost));
  CUDA_CHECK(cudaDeviceSynchronize());
  CUDA_CHECK(cudaFree(device));
}

void dft(const float2* in, float2* out, int n, int batch, Direction direction) {
  const bool inverse = direction == Direction::inverse;
  const dim3 grid((n + 63) / 64, std::min(batch, 65535));
  sums<<<grid, 64>>>(in, out, n, batch, inverse ? 1.0F : -1.0F, inverse ? 1.0F / n : 1.0F);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace fftbook::ch06
