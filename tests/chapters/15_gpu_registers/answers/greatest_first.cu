// The greatest radix first, a root for every leg, no gaps in shared memory, and none of the helpers.
#include <numeric>

#include "15_gpu_registers/given/thread_data.cuh"
#include "15_gpu_registers/gpu_registers.hpp"
#include "core/todo.hpp"

namespace fftbook::ch15 {

template <typename Point, int Radix>
__device__ void twiddle(Point (&legs)[Radix], RealOf<Point> turns) {
  FFTBOOK_TODO("twiddle");
}

template <int Radix, int L, typename Point, int N, int E>
__device__ void butterflies(ThreadData<Point, N, E>& data) {
  FFTBOOK_TODO("butterflies");
}

template <int Radix, int L, typename Point, int N, int E>
__device__ void exchange(ThreadData<Point, N, E>& data) {
  FFTBOOK_TODO("exchange");
}

template <typename Point, int N, int E, int L = 1>
__device__ void transform(ThreadData<Point, N, E>& data) {
  constexpr int R = std::gcd(N / L, E);
  __syncthreads();
  for (int m = 0; m < E / R; ++m) {
    const int b = data.t + m * data.threads_per_fft, k = b % L;
    Point legs[R];
    for (int j = 0; j < R; ++j)
      legs[j] = data.values[m + j * E / R] * root(static_cast<RealOf<Point>>(j * k) / (L * R));
    butterfly(legs);
    for (int q = 0; q < R; ++q) data.memory[b / L * L * R + k + q * L] = legs[q];
  }
  __syncthreads();
  for (int e = 0; e < E; ++e) data.values[e] = data.memory[data.t + e * data.threads_per_fft];
  if constexpr (L * R < N) transform<Point, N, E, L * R>(data);
}

template <typename Point, int N>
__global__ void __launch_bounds__(512) whole_fft(const Point* in, Point* out, std::int64_t batch, Direction direction) {
  auto data = make_thread_data<Point, N>();
  const std::int64_t number = std::int64_t{blockIdx.x} * blockDim.y + threadIdx.y;
  for (int i = data.t, e = 0; number < batch && i < N; i += data.threads_per_fft)
    data.values[e++] = Scale<Point>::before(direction)(in[number * N + i]);
  transform(data);
  for (int i = data.t, e = 0; number < batch && i < N; i += data.threads_per_fft)
    out[number * N + i] = Scale<Point>::after(direction, N)(data.values[e++]);
}

template <typename Point, int N>
void launch(const Point* in, Point* out, std::int64_t batch, Direction direction, cudaStream_t stream) {
  const BlockLayout<Point> layout(N);
  allow_shared_memory(whole_fft<Point, N>, layout.shared_bytes());
  whole_fft<Point, N><<<batch / layout.ffts_per_block + 1, dim3(layout.threads_per_fft, layout.ffts_per_block),
                        layout.shared_bytes(), stream>>>(in, out, batch, direction);
}

}  // namespace fftbook::ch15
