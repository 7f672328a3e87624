#include "real_input.hpp"
#include "timing/plans.hpp"

// The peer is chapter 10's complex transform of the same samples, which is what this chapter sets out to beat.
void fftbook::benchmark(const Bench& bench) {
  for (const std::size_t n : bench.lengths({256, 1000, 1024, 4096, 1 << 14, 44100, 1 << 16, 1 << 18, 1 << 20})) {
    const std::vector<double> samples = random_samples(n, n);
    Signal expected = reference_transform(to_signal(samples));
    expected.resize(n / 2 + 1);
    Signal bins(expected.size(), poison);
    ch12::Plan<double> plan(n);
    plan.forward(samples, bins);
    bench.run({.name = "r2c",
               .n = n,
               .error = relative_error(bins, expected),
               .subject = cpu_timer([&] { plan.forward(samples, bins); }),
               .peer_name = "complex",
               .peer = try_plan<double>(ch10::Plan<double>(n), to_signal(samples)).timer});
  }
}
