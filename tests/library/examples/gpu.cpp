// The example of docs/library.md for a GPU.

#include <fftbook/fft_cuda.hpp>

#include <cmath>
#include <cstdio>
#include <numbers>

int main() {
  const std::size_t n = 1000, batch = 16;
  std::vector<float2> host(n * batch);
  for (std::size_t j = 0; j < host.size(); ++j) {
    const double angle = 2 * std::numbers::pi * 3 * j / n;
    host[j] = make_float2(std::cos(angle), std::sin(angle));
  }

  fftbook::DeviceBuffer<float2> tones(host.size()), bins(host.size());
  tones.upload(host.data());
  fftbook::cuda::Plan<float2> plan({n}, {.batch = batch});
  plan.execute(tones, bins, fftbook::Direction::forward);
  bins.download(host.data());
  std::printf("bin 3 is %.0f, and bin 4 is %.0f\n", std::hypot(host[3].x, host[3].y), std::hypot(host[4].x, host[4].y));
}
