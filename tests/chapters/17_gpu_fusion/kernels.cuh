/// @file
/// The kernel by which the tests reach convolve(). It is compiled after the exercise.
#pragma once

namespace fftbook::ch17 {

template <int N>
__global__ void convolve_kernel(const float2* in, float2* out, const float2* spectrum) {
  constexpr int E = points_for(N);
  ch15::ThreadData<float2, N, E> data = ch15::make_thread_data<float2, N, E>();
  for (int e = 0; e < E; ++e) data.values[e] = in[data.t + e * data.threads_per_fft];
  convolve(data, spectrum);
  for (int e = 0; e < E; ++e) out[data.t + e * data.threads_per_fft] = data.values[e];
}

void run_convolve(const float2* in, float2* out, const float2* spectrum, int n) {
  Choices<2, 8, 64, 288>::dispatch(n, [&]<std::size_t N>() {
    convolve_kernel<N><<<1, N / points_for(N), ch15::shared_elements_for(N) * sizeof(float2)>>>(in, out, spectrum);
  });
}

}  // namespace fftbook::ch17
