// The greatest radix first, a root for every leg, no gaps in shared memory, and none of the helpers.
#include <numeric>

#include "15_gpu_registers/given/hand.cuh"
#include "15_gpu_registers/gpu_registers.hpp"
#include "core/todo.hpp"

namespace fftbook::ch15 {

template <typename Point, int Radix>
__device__ void twiddle(Point (&legs)[Radix], RealOf<Point> turns) {
  FFTBOOK_TODO("twiddle");
}

template <int Radix, int L, typename Point, int N, int E>
__device__ void butterflies(Hand<Point, N, E>& hand) {
  FFTBOOK_TODO("butterflies");
}

template <int Radix, int L, typename Point, int N, int E>
__device__ void exchange(Hand<Point, N, E>& hand) {
  FFTBOOK_TODO("exchange");
}

template <typename Point, int N, int E, int L = 1>
__device__ void transform(Hand<Point, N, E>& hand) {
  constexpr int R = std::gcd(N / L, E);
  __syncthreads();
  for (int m = 0; m < E / R; ++m) {
    const int b = hand.t + m * hand.team, k = b % L;
    Point legs[R];
    for (int j = 0; j < R; ++j)
      legs[j] = hand.values[m + j * E / R] * root(static_cast<RealOf<Point>>(j * k) / (L * R));
    butterfly(legs);
    for (int q = 0; q < R; ++q) hand.memory[b / L * L * R + k + q * L] = legs[q];
  }
  __syncthreads();
  for (int e = 0; e < E; ++e) hand.values[e] = hand.memory[hand.t + e * hand.team];
  if constexpr (L * R < N) transform<Point, N, E, L * R>(hand);
}

template <typename Point, int N>
__global__ void __launch_bounds__(512) whole_fft(const Point* in, Point* out, std::int64_t batch, Direction direction) {
  auto hand = take_hand<Point, N>();
  const std::int64_t number = std::int64_t{blockIdx.x} * blockDim.y + threadIdx.y;
  for (int i = hand.t, e = 0; number < batch && i < N; i += hand.team)
    hand.values[e++] = Scale<Point>::before(direction)(in[number * N + i]);
  transform(hand);
  for (int i = hand.t, e = 0; number < batch && i < N; i += hand.team)
    out[number * N + i] = Scale<Point>::after(direction, N)(hand.values[e++]);
}

template <typename Point, int N>
void launch(const Point* in, Point* out, std::int64_t batch, Direction direction, cudaStream_t stream) {
  const Teams<Point> teams(N);
  allow_shared_memory(whole_fft<Point, N>, teams.shared_bytes());
  whole_fft<Point, N><<<batch / teams.count + 1, dim3(teams.size, teams.count), teams.shared_bytes(), stream>>>(
      in, out, batch, direction);
}

}  // namespace fftbook::ch15

#include "15_gpu_registers/given/entry_points.cuh"
