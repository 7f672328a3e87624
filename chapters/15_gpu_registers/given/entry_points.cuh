/// @file
/// The functions of gpu_registers.hpp. Each picks one of the exercise's templates by a length known only at run time.
#pragma once
#ifndef FFTBOOK_CORE_ONLY

#include <string>
#include <utility>

#include "core/error.hpp"

namespace fftbook::ch15 {

template <typename Point>
void fft(const Point* in, Point* out, int n, std::int64_t batch, Direction direction, cudaStream_t stream) {
  if (!fits<Point>(n)) {
    throw Error("chapter 15 has no kernel for N = " + std::to_string(n) + " that fits this card. Chapter 16's plan " +
                "takes any power of two, and chapter 17's Bluestein any length up to 4096.");
  }
  KernelLengths::dispatch(n, [&]<std::size_t N>() {
    // No card has room for more, so it is not worth compiling.
    if constexpr (N * sizeof(Point) <= most_bytes) launch<Point, N>(in, out, batch, direction, stream);
  });
}

template void fft(const float2*, float2*, int, std::int64_t, Direction, cudaStream_t);
template void fft(const double2*, double2*, int, std::int64_t, Direction, cudaStream_t);

template <int Radix>
__global__ void twiddle_kernel(const float2* in, float2* out, float turns) {
  float2 legs[Radix];
  for (int j = 0; j < Radix; ++j) legs[j] = in[j];
  twiddle(legs, turns);
  for (int j = 0; j < Radix; ++j) out[j] = legs[j];
}

void twiddle_legs(const float2* in, float2* out, int radix, float turns) {
  Choices<2, 4, 10, 32>::dispatch(radix, [&]<std::size_t Radix>() { twiddle_kernel<Radix><<<1, 1>>>(in, out, turns); });
}

enum class Part { butterflies, exchange, transform };

template <Part part, int N, int E, int Radix = 0, int L = 0>
__global__ void team_kernel(const float2* in, float2* out) {
  Hand<float2, N, E> hand = take_hand<float2, N, E>();
  for (int e = 0; e < E; ++e) hand.values[e] = in[hand.t + e * hand.team];
  leave_shared_memory_in_use(hand);
  if constexpr (part == Part::butterflies) butterflies<Radix, L>(hand);
  if constexpr (part == Part::exchange) exchange<Radix, L>(hand);
  if constexpr (part == Part::transform) transform(hand);
  for (int e = 0; e < E; ++e) out[hand.t + e * hand.team] = hand.values[e];
}

template <Part part, int N, int E, int Radix = 0, int L = 0>
void run_team(const float2* in, float2* out) {
  team_kernel<part, N, E, Radix, L><<<1, N / E, room_for(N) * sizeof(float2)>>>(in, out);
}

template <Part part, std::size_t Index = 0>
void run_pass(const float2* in, float2* out, Pass pass) {
  if constexpr (Index < std::size(tested_passes)) {
    constexpr Pass candidate = tested_passes[Index];
    if (pass != candidate) return run_pass<part, Index + 1>(in, out, pass);
    run_team<part, candidate.n, candidate.points, candidate.radix, candidate.l>(in, out);
  }
}

void run_butterflies(const float2* in, float2* out, Pass pass) { run_pass<Part::butterflies>(in, out, pass); }
void run_exchange(const float2* in, float2* out, Pass pass) { run_pass<Part::exchange>(in, out, pass); }

void run_transform(const float2* in, float2* out, int n) {
  Choices<2, 8, 12, 64, 360, 512, 1000>::dispatch(
      n, [&]<std::size_t N>() { run_team<Part::transform, N, points_for(N)>(in, out); });
}

}  // namespace fftbook::ch15

#endif
