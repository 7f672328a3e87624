/// @file
/// The kernels by which the tests reach each device function of the exercise. They are compiled after it.
#pragma once

namespace fftbook::ch15 {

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

/// With a `Radix`, it runs one part of that pass. With none, it runs the whole transform.
template <int N, int E, int Radix = 0, int L = 0>
__global__ void part_kernel(const float2* in, float2* out, Part part) {
  ThreadData<float2, N, E> data = make_thread_data<float2, N, E>();
  for (int e = 0; e < E; ++e) data.values[e] = in[data.t + e * data.threads_per_fft];

  // Leave each thread reading its neighbour's element, as an exchange would, so that a missing barrier is a race.
  data.memory[data.t] = {0, 0};
  __syncthreads();
  data.values[0] = data.values[0] + data.memory[(data.t + 1) % data.threads_per_fft];

  if constexpr (Radix == 0) {
    transform(data);
  } else if (part == Part::butterflies) {
    butterflies<Radix, L>(data);
  } else {
    exchange<Radix, L>(data);
  }
  for (int e = 0; e < E; ++e) out[data.t + e * data.threads_per_fft] = data.values[e];
}

template <int N, int E, int Radix = 0, int L = 0>
void run_part(Part part, const float2* in, float2* out) {
  part_kernel<N, E, Radix, L><<<1, N / E, shared_elements_for(N) * sizeof(float2)>>>(in, out, part);
}

template <std::size_t Index = 0>
void run_pass(Part part, const float2* in, float2* out, Pass pass) {
  if constexpr (Index < std::size(tested_passes)) {
    constexpr Pass candidate = tested_passes[Index];
    if (pass != candidate) return run_pass<Index + 1>(part, in, out, pass);
    run_part<candidate.n, candidate.points, candidate.radix, candidate.l>(part, in, out);
  }
}

void run_butterflies(const float2* in, float2* out, Pass pass) { run_pass(Part::butterflies, in, out, pass); }
void run_exchange(const float2* in, float2* out, Pass pass) { run_pass(Part::exchange, in, out, pass); }

void run_transform(const float2* in, float2* out, int n) {
  Choices<2, 8, 12, 64, 360, 512, 1000>::dispatch(
      n, [&]<std::size_t N>() { run_part<N, points_for(N)>(Part::transform, in, out); });
}

}  // namespace fftbook::ch15
