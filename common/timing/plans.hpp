/// @file
/// Timing for the chapters that have plans.
#pragma once

#include <memory>

#include "core/aligned.hpp"
#include "timing/bench.hpp"
#include "timing/fftw_plan.hpp"

namespace fftbook {

/// A forward transform that has been run once and checked, on aligned arrays, and is ready to be timed.
struct Trialled {
  double error = 0;
  Timer timer;
};

/// `plan` is anything with `execute(in, out, direction)`. The timer keeps it. `axes` is as for FftwPlan.
template <typename Real, typename Plan>
Trialled try_plan(Plan plan, const Signal& input, const Lengths& axes = {}) {
  using Array = AlignedVector<std::complex<Real>>;
  struct Job {
    Plan plan;
    Array in, out;
  };
  const auto job = std::make_shared<Job>(
      Job{std::move(plan), Array(input.begin(), input.end()), Array(input.size(), std::complex<Real>(poison))});
  const auto work = [job] { job->plan.execute(job->in, job->out, Direction::forward); };
  work();
  const std::size_t n = axes.empty() ? input.size() : product(axes);
  const Signal expected = reference_transform(input, {.n = n, .batch = input.size() / n, .axes = axes});
  return {relative_error(converted<double>(job->out), expected), cpu_timer(work)};
}

/// The same, for a chapter's program: it stops, through `report`, unless the result is right.
template <typename Real, typename Reporter, typename Plan>
Timer validated_plan(Reporter& report, Plan plan, const Signal& input) {
  const Trialled tried = try_plan<Real>(std::move(plan), input);
  report.validate("The transform of length " + std::to_string(input.size()), tried.error,
                  tolerance(precision_of<Real>));
  return tried.timer;
}

/// Races `plan`, whose length is `n`, against FFTW in the same precision. A contest that is close enough to need FFTW's
/// unlimited search gets more rounds too.
template <typename Real, typename Plan>
double race_fftw(const Bench& bench, Plan plan, std::size_t n, FftwPlan::Search search = FftwPlan::Search::brief) {
  const Signal input = random_signal(n, n, precision_of<Real>);
  const Trialled ours = try_plan<Real>(std::move(plan), input);
  const FftwPlan fftw(input, precision_of<Real>, bench.search(search));
  return bench.run({.n = n,
                    .precision = precision_of<Real>,
                    .error = ours.error,
                    .subject = ours.timer,
                    .peer_name = "fftw",
                    .peer = fftw.timer(),
                    .rounds = search == FftwPlan::Search::unlimited ? 51 : usual_rounds});
}

}  // namespace fftbook
