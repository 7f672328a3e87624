#include "stockham.hpp"
#include "timing/plans.hpp"

void fftbook::benchmark(const Bench& bench) {
  for (const std::size_t n : bench.lengths({64, 256, 360, 1000, 1001, 1024, 4096, 1 << 14, 44100, 1 << 16, 1 << 20})) {
    race_fftw<double>(bench, ch10::Plan<double>(n), n);
  }
}
