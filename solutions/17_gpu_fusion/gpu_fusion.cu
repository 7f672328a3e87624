// Chapter 17: fusion. README.md is the lesson, and gpu_fusion.hpp says what the finished plans do.
#include "15_gpu_registers/given/core.cuh"
#include "17_gpu_fusion/given/ends.hpp"
#include "17_gpu_fusion/given/lengths.hpp"
#include "17_gpu_fusion/gpu_fusion.hpp"
#include "core/todo.hpp"

namespace fftbook::ch17 {

using ch15::Hand;

/// Replaces a team's samples by their circular convolution with a filter. `spectrum` is the filter's forward transform,
/// already divided by N. All the threads of a block call this together.
template <int N, int E>
FFTBOOK_IN_REGISTERS void convolve(Hand<float2, N, E>& hand, const float2* spectrum) {
  // STEP convolve: transform, multiply, and transform back, with no store in between.
  ch15::transform(hand);
  // The bins are dealt out just as samples must be, so the second transform can start from the same registers.
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) hand.values[e] = conjugate(hand.values[e] * spectrum[hand.t + e * hand.team]);
  ch15::transform(hand);
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) hand.values[e] = conjugate(hand.values[e]);
  // END STEP
}

/// Does `count` convolutions. Sample i of number b is `ends.load(b, i)`, and its result goes to `ends.store(b, i, …)`.
/// The launch is chapter 15's.
template <typename Ends, int N, int E = points_for(N)>
__global__ void __launch_bounds__(ch15::Teams<float2>(N, E).threads(), least_blocks(N))
    fused_kernel(Ends ends, const float2* spectrum, std::int64_t count) {
  // STEP kernel: load this team's samples, convolve them, and store them.
  Hand<float2, N, E> hand = ch15::take_hand<float2, N, E>();
  const std::int64_t mine = std::int64_t{blockIdx.x} * blockDim.y + threadIdx.y;
  // A team beyond the end shares its barriers with the others, so it repeats the last one and stores nothing.
  const std::int64_t b = std::min(mine, count - 1);
  // The rest of the hand stays zero. The compiler then drops the part of the last butterflies that nobody stores.
  constexpr int used = Ends::is_half_empty ? E / 2 + 1 : E;
  FFTBOOK_UNROLL
  for (int e = 0; e < used; ++e) hand.values[e] = ends.load(b, hand.t + e * hand.team);
  convolve(hand, spectrum);
  if (mine >= count) return;
  FFTBOOK_UNROLL
  for (int e = 0; e < used; ++e) ends.store(b, hand.t + e * hand.team, hand.values[e]);
  // END STEP
}

__device__ float2 OverlapSave::load(std::int64_t b, int i) const {
  // STEP overlap: give sample i of segment b, which is zero beyond either end of the signal.
  const std::int64_t place = b * step - overlap + i;
  return place >= 0 && place < length ? in[place] : float2{0, 0};
  // END STEP
}

__device__ void OverlapSave::store(std::int64_t b, int i, float2 value) const {
  // STEP overlap: keep the result unless it has wrapped round, or lies beyond the end of the signal.
  const std::int64_t place = b * step - overlap + i;
  if (i >= overlap && place < length) out[place] = value;
  // END STEP
}

__device__ float2 Chirped::load(std::int64_t b, int i) const {
  // STEP bluestein: give sample i of transform b through `before`, times the chirp. From n on, it is zero.
  return i < n ? before(in[b * n + i]) * chirp[i] : float2{0, 0};
  // END STEP
}

__device__ void Chirped::store(std::int64_t b, int i, float2 value) const {
  // STEP bluestein: the first n results, times the chirp and then through `after`, are the bins.
  if (i < n) out[b * n + i] = after(value * chirp[i]);
  // END STEP
}

}  // namespace fftbook::ch17

#include "17_gpu_fusion/given/plans.cuh"
