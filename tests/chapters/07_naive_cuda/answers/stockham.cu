// Stockham's ordering between two arrays, so that there is no permutation. The peak is found by a tree in the shared
// memory of one block.
#include <bit>
#include <utility>

#include "gpu/check.hpp"
#include "gpu/complex.hpp"
#include "gpu/device_buffer.hpp"
#include "naive_cuda.hpp"

namespace fftbook::ch07 {
namespace {

constexpr int threads = 128;

__global__ void pass(const float2* from, float2* to, int n, int pairs, int done, float sign, float gain) {
  const int id = blockIdx.x * threads + threadIdx.x;
  if (id >= pairs) return;
  const int first = id / (n / 2) * n;
  const int j = id % (n / 2);
  const int k = j % done;
  const float angle = sign * 3.14159265F * k / done;
  const float2 a = from[first + j];
  const float2 b = from[first + j + n / 2] * make_float2(cosf(angle), sinf(angle));
  to[first + 2 * j - k] = gain * (a + b);
  to[first + 2 * j - k + done] = gain * (a - b);
}

struct Candidate {
  float power;
  int index;
};

__device__ Candidate better(Candidate a, Candidate b) {
  return b.power > a.power || (b.power == a.power && b.index < a.index) ? b : a;
}

__global__ void search(const float2* bins, int count, int* winner) {
  __shared__ Candidate heats[threads];
  const int t = threadIdx.x;
  Candidate mine{-1, 0};
  for (int i = t; i < count; i += threads) mine = better(mine, {bins[i].x * bins[i].x + bins[i].y * bins[i].y, i});
  heats[t] = mine;
  for (int left = threads / 2; left > 0; left /= 2) {
    __syncthreads();
    if (t < left) heats[t] = better(heats[t], heats[t + left]);
  }
  if (t == 0) *winner = heats[0].index;
}

}  // namespace

void fft(const float2* in, float2* out, int n, int batch, Direction direction) {
  const DeviceBuffer<float2> spare(static_cast<std::size_t>(n) * batch);
  const bool inverse = direction == Direction::inverse;
  const int pairs = n / 2 * batch;
  // The last pass must write to `out`.
  float2* to = out;
  float2* other = spare.data();
  if (std::countr_zero(static_cast<unsigned>(n)) % 2 == 0) std::swap(to, other);
  const float2* from = in;
  for (int done = 1; done < n; done *= 2) {
    pass<<<(pairs + threads - 1) / threads, threads>>>(from, to, n, pairs, done, inverse ? 1 : -1, inverse ? 0.5F : 1);
    from = to;
    std::swap(to, other);
  }
  CUDA_CHECK(cudaDeviceSynchronize());
}

int dominant_bin(const float2* spectrum, int count) {
  const DeviceBuffer<int> winner(1);
  search<<<1, threads>>>(spectrum, count, winner.data());
  int index = 0;
  winner.download(&index);
  return index;
}

}  // namespace fftbook::ch07
