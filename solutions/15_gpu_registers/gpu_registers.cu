// Chapter 15: transforms in registers. README.md is the lesson, and given/hand.cuh has the types.
// Chapters 16 and 17 include this file, so any function that you add should be a template, or inline.
#include <numeric>

#include "15_gpu_registers/given/hand.cuh"
#include "15_gpu_registers/gpu_registers.hpp"
#include "core/todo.hpp"

namespace fftbook::ch15 {

/// Multiplies leg j by e^(−2πi·j·turns).
template <typename Point, int Radix>
FFTBOOK_IN_REGISTERS void twiddle(Point (&legs)[Radix], RealOf<Point> turns) {
  // STEP twiddle: take one or two roots from root(), and make the other powers by multiplying.
  // Each product adds its factors' errors, so the high powers climb by fours from a root of their own.
  const Point once = root(turns), four_times = root(4 * turns);
  Point powers[Radix];
  FFTBOOK_UNROLL
  for (int j = 1; j < Radix; ++j) {
    if (j <= 3) powers[j] = j == 1 ? once : powers[j - 1] * once;
    if (j >= 4) powers[j] = j == 4 ? four_times : powers[j - 4] * four_times;
    legs[j] = legs[j] * powers[j];
  }
  // END STEP
}

/// This thread's butterflies b = t + m·T, of the pass that merges transforms of length L, `Radix` at a time. Leg j is
/// element b + j·N/Radix, and output q takes the place of leg q.
template <int Radix, int L, typename Point, int N, int E>
FFTBOOK_IN_REGISTERS void butterflies(Hand<Point, N, E>& hand) {
  // STEP butterflies: for each, gather its legs from the hand, twiddle them, call butterfly(), and put them back.
  constexpr int count = E / Radix;
  FFTBOOK_UNROLL
  for (int m = 0; m < count; ++m) {
    const unsigned k = (hand.t + m * hand.team) % L;
    Point legs[Radix];
    FFTBOOK_UNROLL
    for (int j = 0; j < Radix; ++j) legs[j] = hand.values[m + j * count];
    if constexpr (L > 1) twiddle(legs, k * (RealOf<Point>{1} / (L * Radix)));
    butterfly(legs);
    FFTBOOK_UNROLL
    for (int q = 0; q < Radix; ++q) hand.values[m + q * count] = legs[q];
  }
  // END STEP
}

// All the threads of a block call each of the next three functions together. When they arrive, some may still be
// reading shared memory.

/// Deals the outputs of butterflies<Radix, L>() out again, so that `values[e]` is element t + e·T of the pass's result.
/// Output q of butterfly b is element (b − k)·Radix + k + q·L, where k = b mod L.
template <int Radix, int L, typename Point, int N, int E>
FFTBOOK_IN_REGISTERS void exchange(Hand<Point, N, E>& hand) {
  // STEP exchange: write each output to its place on hand.board(Radix, L), and then read a new hand from there.
  constexpr int count = E / Radix;
  const Board<Point> board = hand.board(Radix, L);
  __syncthreads();  // Nothing may be overwritten until everyone has read what the last exchange left.
  FFTBOOK_UNROLL
  for (int m = 0; m < count; ++m) {
    const unsigned b = hand.t + m * hand.team, k = b % L;
    FFTBOOK_UNROLL
    for (int q = 0; q < Radix; ++q) board((b - k) * Radix + k, q * L) = hand.values[m + q * count];
  }
  __syncthreads();  // The new hand was written by other threads.
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) hand.values[e] = board(hand.t, e * hand.team);
  // END STEP
}

/// The passes that make transforms of length `Length`, which divides N. Their result is dealt out as the samples were.
template <int Length, typename Point, int N, int E>
FFTBOOK_IN_REGISTERS void passes(Hand<Point, N, E>& hand) {
  // STEP transform: make the shorter transforms first, then merge them in one pass whose radix divides E.
  // The greatest radices come last, so any small one is left to the first pass, which has no twiddles.
  constexpr int radix = std::gcd(Length, E), shorter = Length / radix;
  if constexpr (shorter > 1) passes<shorter>(hand);
  butterflies<radix, shorter>(hand);
  // The last pass leaves each output in the hand that it belongs to.
  if constexpr (Length < N) exchange<radix, shorter>(hand);
  // END STEP
}

/// The core, which chapters 16 and 17 use too. It replaces a team's samples by their forward transform.
template <typename Point, int N, int E>
FFTBOOK_IN_REGISTERS void transform(Hand<Point, N, E>& hand) {
  passes<N>(hand);
}

template <typename Point, int N, int E = points_for(N)>
__global__ void __launch_bounds__(Teams<Point>(N, E).threads())
    fft_kernel(const Point* in, Point* out, std::int64_t batch, Scale<Point> before, Scale<Point> after) {
  // STEP fft: load this team's transform through `before`, transform it, and store it through `after`.
  Hand<Point, N, E> hand = take_hand<Point, N, E>();
  const std::int64_t mine = std::int64_t{blockIdx.x} * blockDim.y + threadIdx.y;
  // A team beyond the batch shares its barriers with the others, so it repeats the last transform and stores nothing.
  const std::int64_t start = std::min(mine, batch - 1) * N + hand.t;
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) hand.values[e] = before(in[start + e * hand.team]);
  transform(hand);
  if (mine >= batch) return;
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) out[start + e * hand.team] = after(hand.values[e]);
  // END STEP
}

template <typename Point, int N>
void launch(const Point* in, Point* out, std::int64_t batch, Direction direction, cudaStream_t stream) {
  // STEP fft: launch fft_kernel on `stream`, with a team for each transform.
  constexpr Teams<Point> teams(N);
  const auto blocks = static_cast<unsigned>((batch + teams.count - 1) / teams.count);
  allow_shared_memory(fft_kernel<Point, N>, teams.shared_bytes());
  fft_kernel<Point, N><<<blocks, dim3(teams.size, teams.count), teams.shared_bytes(), stream>>>(
      in, out, batch, Scale<Point>::before(direction), Scale<Point>::after(direction, N));
  CUDA_CHECK(cudaGetLastError());
  // END STEP
}

}  // namespace fftbook::ch15

#include "15_gpu_registers/given/entry_points.cuh"
