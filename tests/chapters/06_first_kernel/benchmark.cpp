#include "first_kernel.hpp"
#include "timing/gpu_bench.hpp"

// 64 MiB keeps every multiprocessor busy, and more would only make an O(N²) run longer.
void fftbook::benchmark(const Bench& bench) { against_cufft(bench, ch06::dft, powers_of_two(64, 4096, 4), 1 << 26); }
