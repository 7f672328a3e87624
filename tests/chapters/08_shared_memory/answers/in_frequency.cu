// Decimation in frequency, in separate arrays of real and imaginary parts of a fixed size. The bit reversal happens on
// the way out, and a block goes on to further transforms of the batch.
#include <algorithm>

#include "gpu/check.hpp"
#include "shared_memory.hpp"

namespace fftbook::ch08 {
namespace {

constexpr int threads = 96;
constexpr int longest = 4096;

__global__ void transforms(const float2* in, float2* out, int n, int batch, bool inverse) {
  __shared__ float re[longest];
  __shared__ float im[longest];
  const int bits = 31 - __clz(n);
  for (int b = blockIdx.x; b < batch; b += gridDim.x) {
    for (int i = threadIdx.x; i < n; i += threads) {
      re[i] = in[b * n + i].x;
      im[i] = in[b * n + i].y;
    }
    __syncthreads();  // Loaded.
    for (int gap = n / 2; gap > 0; gap /= 2) {
      for (int t = threadIdx.x; t < n / 2; t += threads) {
        const int p = t / gap * 2 * gap + t % gap;
        const int q = p + gap;
        float s, c;
        sincosf((inverse ? 3.14159265F : -3.14159265F) * (t % gap) / gap, &s, &c);
        const float dr = re[p] - re[q];
        const float di = im[p] - im[q];
        re[p] += re[q];
        im[p] += im[q];
        re[q] = dr * c - di * s;
        im[q] = dr * s + di * c;
      }
      __syncthreads();  // One stage is done.
    }
    const float gain = inverse ? 1.0F / n : 1.0F;
    for (int k = threadIdx.x; k < n; k += threads) {
      const int place = __brev(k) >> (32 - bits);
      out[b * n + k] = make_float2(gain * re[place], gain * im[place]);
    }
    __syncthreads();  // Stored, so the next transform may be loaded.
  }
}

}  // namespace

void fft(const float2* in, float2* out, int n, int batch, Direction direction) {
  transforms<<<std::min(batch, 48), threads>>>(in, out, n, batch, direction == Direction::inverse);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace fftbook::ch08
