// Decimation in frequency on a copy of the input, with the swaps done in place at the end. The peak takes two passes
// of atomics: one for the greatest power, and one for the first bin that has it.
#include <algorithm>
#include <climits>

#include "06_first_kernel/first_kernel.hpp"
#include "gpu/check.hpp"
#include "gpu/device_buffer.hpp"
#include "naive_cuda.hpp"

namespace fftbook::ch07 {
namespace {

constexpr int threads = 64;

int blocks(int work) { return std::min((work + threads - 1) / threads, 1024); }

__global__ void shrink(float2* a, int pairs, int gap, bool inverse) {
  for (int id = blockIdx.x * threads + threadIdx.x; id < pairs; id += gridDim.x * threads) {
    const int j = id % gap;
    const int top = id / gap * 2 * gap + j;
    float s, c;
    sincospif(-2.0F * j / (2 * gap), &s, &c);
    if (inverse) s = -s;
    const float2 u = a[top];
    const float2 v = a[top + gap];
    const float re = u.x - v.x;
    const float im = u.y - v.y;
    a[top] = make_float2(u.x + v.x, u.y + v.y);
    a[top + gap] = make_float2(re * c - im * s, re * s + im * c);
  }
}

__global__ void unscramble(float2* a, int n, int total) {
  for (int id = blockIdx.x * threads + threadIdx.x; id < total; id += gridDim.x * threads) {
    const int i = id % n;
    int j = 0;
    for (int bit = 1; bit < n; bit *= 2) j = 2 * j + i / bit % 2;
    if (j <= i) continue;
    const float2 kept = a[id];
    a[id] = a[id - i + j];
    a[id - i + j] = kept;
  }
}

struct Peak {
  int power;  ///< The bits of a float that is not negative, which are in the same order as its values.
  int index;
};

__global__ void search(const float2* bins, int count, Peak* peak, bool for_index) {
  for (int i = blockIdx.x * threads + threadIdx.x; i < count; i += gridDim.x * threads) {
    const int power = __float_as_int(fmaf(bins[i].x, bins[i].x, bins[i].y * bins[i].y));
    if (!for_index) {
      atomicMax(&peak->power, power);
    } else if (power == peak->power) {
      atomicMin(&peak->index, i);
    }
  }
}

}  // namespace

void fft(const float2* in, float2* out, int n, int batch, Direction direction) {
  const int total = n * batch;
  CUDA_CHECK(cudaMemcpy(out, in, sizeof(float2) * total, cudaMemcpyDeviceToDevice));
  for (int gap = n / 2; gap >= 1; gap /= 2) {
    shrink<<<blocks(total / 2), threads>>>(out, total / 2, gap, direction == Direction::inverse);
  }
  unscramble<<<blocks(total), threads>>>(out, n, total);
  CUDA_CHECK(cudaGetLastError());
  if (direction == Direction::inverse) ch06::scale(out, total, 1.0F / n);
}

int dominant_bin(const float2* spectrum, int count) {
  Peak peak{0, INT_MAX};
  DeviceBuffer<Peak> on_device(1);
  on_device.upload(&peak);
  for (const bool for_index : {false, true}) {
    search<<<blocks(count), threads>>>(spectrum, count, on_device.data(), for_index);
  }
  on_device.download(&peak);
  return peak.index;
}

}  // namespace fftbook::ch07
