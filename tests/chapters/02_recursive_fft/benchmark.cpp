#include "recursive_fft.hpp"
#include "timing/bench.hpp"

void fftbook::benchmark(const Bench& bench) { bench.against_fftw(ch02::fft, powers_of_two(16, 1 << 18, 4)); }
