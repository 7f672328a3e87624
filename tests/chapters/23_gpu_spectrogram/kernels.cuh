/// @file
/// The kernels by which the tests reach the smaller steps. They are compiled after the exercise.
#pragma once

namespace fftbook::ch23 {

__global__ void unpack_test_kernel(const float2* in, float2* out, int m) {
  const int k = threadIdx.x;
  out[k] = unpack(in[k], in[(m - k) % m], ch15::root(k * 0.5f / m));
}

void run_unpack(const float2* in, float2* out, int m) { unpack_test_kernel<<<1, m>>>(in, out, m); }

template <int N, bool IsHalf>
__global__ void publish_test_kernel(const float2* in, float2* out) {
  constexpr int E = ch15::points_for(N), T = N / E;
  ThreadData<float2, N, E> data = ch15::make_thread_data<float2, N, E>();
  for (int e = 0; e < E; ++e) data.memory[data.t + e * T] = in[N - 1 - data.t - e * T];
  __syncthreads();
  // As after an exchange, each thread reads what others wrote, and no barrier follows.
  for (int e = 0; e < E; ++e) data.values[e] = data.memory[N - 1 - data.t - e * T];
  publish<IsHalf ? E / 2 : 0>(data);
  for (int e = 0; e < (IsHalf ? E / 2 : E); ++e) out[data.t + e * T] = data.memory[N - 1 - data.t - e * T];
}

void run_publish(const float2* in, float2* out, int n, bool is_half) {
  Choices<8, 256>::dispatch(n, [&]<std::size_t N>() {
    constexpr std::size_t threads = N / ch15::points_for(N), bytes = ch15::shared_elements_for(N) * sizeof(float2);
    if (is_half) {
      publish_test_kernel<N, true><<<1, threads, bytes>>>(in, out);
    } else {
      publish_test_kernel<N, false><<<1, threads, bytes>>>(in, out);
    }
  });
}

__global__ void column_test_kernel(float2* out, unsigned columns) {
  out[blockIdx.x * blockDim.x + threadIdx.x] = {
      static_cast<float>(column_in(blockIdx.x, threadIdx.x, blockDim.x, columns)), 0};
}

void run_column_in(float2* out, int width, int columns) {
  column_test_kernel<<<columns / width, width>>>(out, columns);
}

template <int N>
__global__ void frames_test_kernel(Frames frames, float2* out) {
  constexpr int E = points_for_frame(N);
  ThreadData<float2, N, E> data = ch15::make_thread_data<float2, N, E>();
  for (float2& value : data.values) value = {0x1p100f, 0x1p100f};  // Welch's kernel comes with the last pair's bins.
  load_frames(data, frames, blockIdx.x);
  for (int e = 0; e < E; ++e) out[blockIdx.x * N + data.t + e * data.threads_per_fft] = data.values[e];
}

void run_load_frames(const Frames& frames, float2* out, int n, int pairs) {
  Choices<8, 64>::dispatch(n, [&]<std::size_t N>() {
    frames_test_kernel<N>
        <<<pairs, N / points_for_frame(N), ch15::shared_elements_for(N) * sizeof(float2)>>>(frames, out);
  });
}

}  // namespace fftbook::ch23
