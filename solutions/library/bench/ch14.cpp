// The library on one core, against FFTW and oneMKL: `./fftbook bench 14 --library`.

#include <fmt/format.h>

#include <cmath>
#include <random>
#include <set>

#include "fftbook/fft.hpp"
#include "ideas.hpp"
#include "mkl_peer.hpp"
#include "timing/plans.hpp"

namespace fftbook {
namespace {

constexpr int rounds = 51;

/// FFTW's most thorough search takes too long beyond short lengths.
FftwPlan::Search search_for(std::size_t n) {
  return n <= 512 ? FftwPlan::Search::patient : FftwPlan::Search::unlimited;
}

/// With `points` above 0, each call does a batch of about that many points.
template <typename Real>
void race_lines(const Bench& bench, const std::string& group, const Lengths& lengths, std::size_t points = 0) {
  std::vector<double> against_fftw, against_mkl;
  for (const std::size_t n : bench.lengths(lengths)) {
    const std::size_t batch = std::max<std::size_t>(1, points / n);
    const Signal input = random_signal(n * batch, n, precision_of<Real>);
    const Trialled ours = try_plan<Real>(Plan<Real>({n}, {.batch = batch, .effort = Effort::measure}), input, {n});
    const auto race_with = [&](const char* name, const Timer& peer) {
      return bench.run({"c2c", n, batch, precision_of<Real>, ours.error, ours.timer, name, peer, rounds});
    };
    against_fftw.push_back(race_with("fftw", FftwPlan(input, precision_of<Real>, search_for(n), {n}).timer()));
    if (mkl_version()) against_mkl.push_back(race_with("mkl", mkl_timer<Real>(input, n)));
  }
  bench.summarise(fmt::format("{} in {}, against FFTW", group, name_of(precision_of<Real>)), against_fftw);
  bench.summarise(fmt::format("{} in {}, against oneMKL", group, name_of(precision_of<Real>)), against_mkl);
}

template <typename Real>
void race_real_lines(const Bench& bench) {
  std::vector<double> speedups;
  for (const std::size_t n : bench.lengths(powers_of_two(1 << 8, 1 << 20))) {
    const std::vector<double> drawn = random_samples(n, n);
    const AlignedVector<Real> samples(drawn.begin(), drawn.end());
    const Signal input(samples.begin(), samples.end()), expected = reference_transform(input);
    RealPlan<Real> plan({n}, {.effort = Effort::measure});
    AlignedVector<std::complex<Real>> bins(plan.bins());
    plan.forward(samples, bins);
    const double error = relative_error(converted<double>(bins), std::span(expected).first(bins.size()));
    const FftwPlan fftw(input, precision_of<Real>, search_for(n), {}, FftwPlan::Input::real);
    const Timer ours = cpu_timer([&] { plan.forward(samples, bins); });
    speedups.push_back(bench.run({"r2c", n, 1, precision_of<Real>, error, ours, "fftw", fftw.timer(), rounds}));
  }
  bench.summarise(fmt::format("Real input in {}, against FFTW", name_of(precision_of<Real>)), speedups);
}

/// Nine lengths that never change, and ten more that nothing can have been tuned for.
Lengths mixed_lengths() {
  std::set<std::size_t> lengths{360, 1000, 1001, 2187, 3125, 6000, 10000, 18432, 44100};
  std::mt19937_64 random(std::random_device{}());
  std::uniform_real_distribution<double> exponent(8, 16);
  while (lengths.size() < 19) {
    const std::size_t n = next_smooth(static_cast<std::size_t>(std::exp2(exponent(random))));
    if (!is_smooth(n, 2)) lengths.insert(n);
  }
  return {lengths.begin(), lengths.end()};
}

template <typename Real>
void race_groups(const Bench& bench, const Lengths& mixed) {
  const Lengths short_lengths{8, 12, 16, 24, 32, 48, 64, 100, 128};
  race_lines<Real>(bench, "Short lengths", short_lengths);
  race_lines<Real>(bench, "Batches", short_lengths, 2048);
  race_lines<Real>(bench, "Powers of two", powers_of_two(1 << 8, 1 << 20));
  race_real_lines<Real>(bench);
  if (bench.scope() != Bench::Scope::full) return;
  race_lines<Real>(bench, "Mixed lengths", mixed);
  race_lines<Real>(bench, "Primes", {1009, 4093, 65537});
}

}  // namespace

void benchmark(const Bench& bench) {
  const std::optional<std::string> mkl = mkl_version();
  const Lengths mixed = mixed_lengths();
  race_groups<float>(bench, mixed);
  race_groups<double>(bench, mixed);
  note_gains(bench);
  const std::string method = Plan<double>({1}).method();
  bench.note(fmt::format(
      "The library uses {}. FFTW is {}: it has kernels for only those that its name lists, and AVX has 256 bits.",
      method.substr(0, method.find(';')), FftwPlan::version(Precision::float64)));
  bench.note(mkl ? "oneMKL is " + *mkl + "." : "oneMKL is not installed, so it is not among the peers.");
}

std::vector<Workload> workloads() { return {}; }

}  // namespace fftbook
