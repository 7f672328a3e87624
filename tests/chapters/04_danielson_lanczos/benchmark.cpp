#include <algorithm>

#include "danielson_lanczos.hpp"
#include "timing/bench.hpp"

// Transforming one array again and again would overflow it, so each run starts from a copy, and pays for that.
void fftbook::benchmark(const Bench& bench) {
  const auto copy_and_transform = [](std::span<const Complex> in, std::span<Complex> out, Direction direction) {
    std::ranges::copy(in, out.begin());
    ch04::fft(out, direction);
  };
  bench.against_fftw(copy_and_transform, powers_of_two(16, 1 << 20, 4));
}
