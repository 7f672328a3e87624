// The generated header in a kernel, with one butterfly for each thread. It exits with 77 where there is no GPU.

#include <cstdio>

#include "11_butterfly_generator/butterflies.hpp"
#include "gpu/device_buffer.hpp"
#include "reference/reference.hpp"

using namespace fftbook;

template <int Radix>
__global__ void butterfly_kernel(float2* data) {
  float2* own = data + threadIdx.x * Radix;
  float re[Radix], im[Radix];
  FFTBOOK_UNROLL
  for (int j = 0; j < Radix; ++j) re[j] = own[j].x, im[j] = own[j].y;
  ch11::generated::butterfly<float>(re, im);
  FFTBOOK_UNROLL
  for (int j = 0; j < Radix; ++j) own[j] = make_float2(re[j], im[j]);
}

template <int Radix>
bool is_accurate() {
  constexpr int threads = 512;
  const Signal input = random_signal(threads * Radix, Radix, Precision::float32);
  std::vector<std::complex<float>> host = converted<float>(input);
  const DeviceBuffer<float2> data(host.size());
  data.upload(reinterpret_cast<const float2*>(host.data()));
  butterfly_kernel<Radix><<<1, threads>>>(data.data());
  CUDA_CHECK(cudaGetLastError());
  data.download(reinterpret_cast<float2*>(host.data()));
  const double error = relative_error(converted<double>(host), reference_transform(input, {Radix, threads}));
  std::printf("radix %d: error %.1e\n", Radix, error);
  return error <= 4 * accuracy_unit(Precision::float32, Radix);
}

int main() {
  int devices = 0;
  if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) return 77;
  return is_accurate<8>() && is_accurate<13>() && is_accurate<32>() ? 0 : 1;
}
