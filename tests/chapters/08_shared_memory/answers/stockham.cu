// Stockham's ordering between two halves of shared memory. At 4096 points that is 64 KB, which a kernel must ask for.
#include <algorithm>

#include "gpu/check.hpp"
#include "gpu/complex.hpp"
#include "shared_memory.hpp"

namespace fftbook::ch08 {
namespace {

__global__ void whole_fft(const float2* x, float2* y, int n, float sign, float gain) {
  extern __shared__ float2 halves[];
  float2* from = halves;
  float2* to = halves + n;
  x += blockIdx.x * n;
  y += blockIdx.x * n;
  for (int i = threadIdx.x; i < n; i += blockDim.x) from[i] = x[i];
  for (int done = 1; done < n; done *= 2) {
    __syncthreads();  // The pass before has finished with both halves.
    for (int j = threadIdx.x; j < n / 2; j += blockDim.x) {
      const int k = j % done;
      const float2 w{cospif(sign * k / done), sinpif(sign * k / done)};
      const float2 a = from[j];
      const float2 b = w * from[j + n / 2];
      to[2 * j - k] = a + b;
      to[2 * j - k + done] = a - b;
    }
    float2* const written = to;
    to = from;
    from = written;
  }
  __syncthreads();  // The last pass has finished.
  for (int i = threadIdx.x; i < n; i += blockDim.x) y[i] = gain * from[i];
}

}  // namespace

void fft(const float2* in, float2* out, int n, int batch, Direction direction) {
  const bool inverse = direction == Direction::inverse;
  const int bytes = 2 * n * sizeof(float2);
  CUDA_CHECK(cudaFuncSetAttribute(whole_fft, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
  whole_fft<<<batch, std::min(n / 2, 256), bytes>>>(in, out, n, inverse ? 1 : -1, inverse ? 1.0F / n : 1);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace fftbook::ch08
