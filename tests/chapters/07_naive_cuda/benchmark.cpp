#include "naive_cuda.hpp"
#include "timing/gpu_bench.hpp"

void fftbook::benchmark(const Bench& bench) { against_cufft(bench, ch07::fft, powers_of_two(64, 1 << 20, 4)); }
