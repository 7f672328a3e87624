#include "shared_memory.hpp"
#include "timing/gpu_bench.hpp"

void fftbook::benchmark(const Bench& bench) { against_cufft(bench, ch08::fft, powers_of_two(64, 4096)); }
