#include "bluestein.hpp"
#include "timing/plans.hpp"

void fftbook::benchmark(const Bench& bench) {
  for (const std::size_t n : bench.lengths({67, 257, 1009, 4093, 16381, 65537})) {
    race_fftw<double>(bench, ch13::Bluestein<double>(n), n);
  }
}
