// Chapter 07: the FFT on a GPU. README.md is the lesson, and naive_cuda.hpp says what each function must do.
#include <algorithm>

#include "06_first_kernel/first_kernel.hpp"
#include "core/todo.hpp"
#include "gpu/check.hpp"
#include "gpu/complex.hpp"
#include "gpu/device_buffer.hpp"
#include "gpu/grid.hpp"
#include "naive_cuda.hpp"

namespace fftbook::ch07 {

__global__ void permute_kernel(const float2* in, float2* out, int n, int batch) {
  // STEP permute: fetch this thread's one element of `out` from its bit-reversed place in `in`.
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= n * batch) return;
  const int i = index % n;
  const int bits = __ffs(n) - 1;
  // __brev reverses all 32 bits, which leaves the ones we want at the top.
  const int reversed = __brev(i) >> (32 - bits);
  out[index] = in[index - i + reversed];
  // END STEP
}

void permute(const float2* in, float2* out, int n, int batch) {
  // STEP permute: launch permute_kernel with a thread for every element.
  permute_kernel<<<blocks_for(n * batch), block_size>>>(in, out, n, batch);
  CUDA_CHECK(cudaGetLastError());
  // END STEP
}

__global__ void stage_kernel(float2* data, int butterflies, int half, Direction direction) {
  // STEP stage: do this thread's one butterfly, out of `butterflies` in the whole batch.
  const int butterfly = blockIdx.x * blockDim.x + threadIdx.x;
  if (butterfly >= butterflies) return;
  // No pair of runs straddles two transforms, so the batch can be treated as one long row.
  const int k = butterfly % half;
  const int top = 2 * (butterfly - k) + k;

  const float sign = direction == Direction::forward ? -1.0f : 1.0f;
  float2 twiddle;
  sincospif(sign * k / half, &twiddle.y, &twiddle.x);

  // No other thread of this launch touches these two elements.
  const float2 even = data[top];
  const float2 odd = twiddle * data[top + half];
  data[top] = even + odd;
  data[top + half] = even - odd;
  // END STEP
}

void butterfly_stage(float2* data, int n, int batch, int half, Direction direction) {
  // STEP stage: launch stage_kernel with a thread for every butterfly.
  const int butterflies = n / 2 * batch;
  stage_kernel<<<blocks_for(butterflies), block_size>>>(data, butterflies, half, direction);
  CUDA_CHECK(cudaGetLastError());
  // END STEP
}

void fft(const float2* in, float2* out, int n, int batch, Direction direction) {
  // STEP fft: permute, run every stage, and divide by n if this is the inverse.
  permute(in, out, n, batch);
  // A launch starts only when the one before it has ended, and that is all the waiting that a stage needs.
  for (int half = 1; half < n; half *= 2) butterfly_stage(out, n, batch, half, direction);
  if (direction == Direction::inverse) ch06::scale(out, n * batch, 1.0f / n);
  // END STEP
}

/// A bin's power and index in one number. A stronger bin has a greater rank, and so has the earlier of two equals.
/// Every bin's rank is above 0.
using Rank = unsigned long long;

__device__ Rank rank_of(float2 value, int index) {
  // Floats that are not negative are in the same order as their bits.
  const Rank power = __float_as_uint(value.x * value.x + value.y * value.y);
  return power << 32 | ~static_cast<unsigned>(index);
}

int index_of(Rank rank) { return static_cast<int>(~static_cast<unsigned>(rank)); }

__global__ void peak_kernel(const float2* spectrum, int count, Rank* best) {
  // STEP peak: raise `*best` to the greatest rank among this thread's bins, with few atomic operations.
  Rank rank = 0;
  for (int k = blockIdx.x * blockDim.x + threadIdx.x; k < count; k += gridDim.x * blockDim.x) {
    rank = max(rank, rank_of(spectrum[k], k));
  }
  // A reduction among the warp's 32 lanes. Threads with no bin stay in it, since a shuffle waits for all of them.
  for (int distance = warpSize / 2; distance > 0; distance /= 2) {
    rank = max(rank, __shfl_down_sync(0xffffffff, rank, distance));
  }
  if (threadIdx.x % warpSize == 0) atomicMax(best, rank);
  // END STEP
}

int dominant_bin(const float2* spectrum, int count) {
  // STEP peak: clear one Rank on the device, launch peak_kernel, and fetch the winner.
  const DeviceBuffer<Rank> best(1);
  CUDA_CHECK(cudaMemset(best.data(), 0, best.bytes()));
  constexpr int most_blocks = 512;  // Enough to fill a GPU. More would only queue up at the atomic.
  peak_kernel<<<std::min(blocks_for(count), most_blocks), block_size>>>(spectrum, count, best.data());
  CUDA_CHECK(cudaGetLastError());

  Rank winner;
  best.download(&winner);
  return index_of(winner);
  // END STEP
}

}  // namespace fftbook::ch07
