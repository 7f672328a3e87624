#include "naive_dft.hpp"
#include "timing/bench.hpp"

void fftbook::benchmark(const Bench& bench) {
  bench.against_fftw(ch01::dft, powers_of_two(16, bench.scope() == Bench::Scope::full ? 4096 : 1024));
}
