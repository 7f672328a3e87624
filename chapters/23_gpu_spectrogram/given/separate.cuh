/// @file
/// The kernels of separate.hpp. Each moves 16 bytes at a time where it can, and so runs at the speed of a copy.
#pragma once

#include <bit>

#include "23_gpu_spectrogram/given/separate.hpp"
#include "gpu/grid.hpp"

namespace fftbook::ch23 {

inline unsigned blocks_over(std::int64_t threads) { return static_cast<unsigned>((threads - 1) / block_size + 1); }

__global__ void cut_kernel(Frames frames, int log_n, float4* cut) {
  const std::int64_t id = std::int64_t{blockIdx.x} * blockDim.x + threadIdx.x, m = 4 * id >> log_n;
  if (m >= frames.count) return;
  const auto i = static_cast<int>(4 * id - (m << log_n));
  const std::int64_t place = frames.first + m * frames.hop + i;
  const auto sample = [&](int j) {
    return place + j >= 0 && place + j < frames.length ? frames.samples[place + j] : 0;
  };
  const bool is_easy = place >= 0 && place + 4 <= frames.length && place % 4 == 0;
  const float4 x = is_easy ? *reinterpret_cast<const float4*>(frames.samples + place)
                           : float4{sample(0), sample(1), sample(2), sample(3)};
  const float4 w = *reinterpret_cast<const float4*>(frames.window + i);
  cut[id] = {x.x * w.x, x.y * w.y, x.z * w.z, x.w * w.w};
}

void cut_frames(const Frames& frames, int n, float* cut) {
  cut_kernel<<<blocks_over(frames.count * n / 4), block_size>>>(frames, std::countr_zero(static_cast<unsigned>(n)),
                                                                reinterpret_cast<float4*>(cut));
}

__global__ void powers_kernel(const float2* bins, std::int64_t count, float* power) {
  const std::int64_t i = 2 * (std::int64_t{blockIdx.x} * blockDim.x + threadIdx.x);
  if (i + 1 < count) {
    const float4 two = *reinterpret_cast<const float4*>(bins + i);
    *reinterpret_cast<float2*>(power + i) = {two.x * two.x + two.y * two.y, two.z * two.z + two.w * two.w};
  } else if (i < count) {
    power[i] = power_of(bins[i]);
  }
}

void take_powers(const float2* bins, std::int64_t count, float* power) {
  powers_kernel<<<blocks_over((count + 1) / 2), block_size>>>(bins, count, power);
}

/// Each thread steps through the array by a whole number of frames, and so stays in one bin.
__global__ void sums_kernel(const float2* bins, std::int64_t size, int n, int threads, double scale, double* density) {
  const int id = blockIdx.x * blockDim.x + threadIdx.x, k = id % (n / 2 + 1);
  if (id >= threads) return;
  float sum = 0;
#pragma unroll 8
  for (std::int64_t i = id; i < size; i += threads) sum += power_of(bins[i]);
  atomicAdd(&density[k], (k == 0 || 2 * k == n ? scale : 2 * scale) * sum);
}

void sum_powers(const float2* bins, std::int64_t count, int n, double scale, double* density) {
  const int each = n / 2 + 1, threads = each * static_cast<int>(std::min<std::int64_t>(count, (1 << 18) / each));
  CUDA_CHECK(cudaMemsetAsync(density, 0, each * sizeof(double)));
  sums_kernel<<<blocks_for(threads), block_size>>>(bins, count * each, n, threads, scale, density);
}

}  // namespace fftbook::ch23
