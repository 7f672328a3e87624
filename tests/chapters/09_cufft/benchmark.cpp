#include "cufft.hpp"
#include "timing/gpu_bench.hpp"

void fftbook::benchmark(const Bench& bench) {
  // Each size is planned on its first call, which is the one that is validated and not timed.
  CufftPlan plan;
  int planned = 0;
  const auto transform = [&](const float2* in, float2* out, int n, int batch, Direction direction) {
    if (std::exchange(planned, n) != n) plan = ch09::plan_1d(n, batch);
    ch09::execute(plan, in, out, n, batch, direction);
  };
  against_cufft(bench, transform, powers_of_two(64, 1 << 20, 4));
}
