// An inverse by exchanging real and imaginary parts, every value loaded and stored, and spare threads that work on
// zeros.
#include "15_gpu_registers/given/core.cuh"
#include "17_gpu_fusion/given/ends.hpp"
#include "17_gpu_fusion/given/lengths.hpp"
#include "17_gpu_fusion/gpu_fusion.hpp"

namespace fftbook::ch17 {

using ch15::ThreadData;

template <int N, int E>
__device__ void convolve(ThreadData<float2, N, E>& data, const float2* spectrum) {
  for (int half = 0; half < 2; ++half) {
    ch15::transform(data);
    for (int e = 0; e < E; ++e) {
      const float2 value = half == 0 ? spectrum[data.t + e * data.threads_per_fft] * data.values[e] : data.values[e];
      data.values[e] = {value.y, value.x};
    }
  }
}

template <typename Ends, int N, int E = points_for(N)>
__global__ void __launch_bounds__(256) fused_kernel(Ends ends, const float2* spectrum, std::int64_t count) {
  auto data = ch15::make_thread_data<float2, N, E>();
  const std::int64_t b = std::int64_t{blockIdx.x} * blockDim.y + threadIdx.y;
  for (int e = 0; e < E && b < count; ++e) data.values[e] = ends.load(b, data.t + e * data.threads_per_fft);
  convolve(data, spectrum);
  for (int e = 0; e < E && b < count; ++e) ends.store(b, data.t + e * data.threads_per_fft, data.values[e]);
}

__device__ float2 OverlapSave::load(std::int64_t b, int i) const {
  if (b * step + i < overlap || b * step + i >= length + overlap) return {0, 0};
  return in[b * step + i - overlap];
}

__device__ void OverlapSave::store(std::int64_t b, int i, float2 value) const {
  if (i >= overlap && i - overlap < length - b * step) out[b * step + i - overlap] = value;
}

__device__ float2 Chirped::load(std::int64_t b, int i) const {
  if (i >= n) return {0, 0};
  return chirp[i] * before(in[n * b + i]);
}

__device__ void Chirped::store(std::int64_t b, int i, float2 value) const {
  if (i >= n) return;
  out[n * b + i] = after(chirp[i] * value);
}

}  // namespace fftbook::ch17
