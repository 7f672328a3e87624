// The first example of docs/library.md.

#include <fftbook/fft.hpp>

#include <cstdio>
#include <numbers>

int main() {
  const std::size_t n = 1000;
  fftbook::AlignedVector<std::complex<float>> tone(n), bins(n);
  for (std::size_t j = 0; j < n; ++j) tone[j] = std::polar(1.0, 2 * std::numbers::pi * 3 * j / n);

  fftbook::Plan<float> plan({n});
  plan.execute(tone, bins, fftbook::Direction::forward);
  std::printf("bin 3 is %.0f, and bin 4 is %.0f\n", std::abs(bins[3]), std::abs(bins[4]));
}
