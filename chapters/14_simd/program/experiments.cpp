#include "experiments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "scalar.hpp"
#include "timing/plans.hpp"

namespace fftbook::ch14 {
namespace {

/// One vector wide and N/W long, so that every stage sweeps through the whole array.
template <typename Real>
Recipe without_tiles(std::size_t n) {
  const Hardware hardware = FourStep<Real>::hardware();
  const std::vector<Recipe> splits = splits_of(n, hardware);
  return *std::ranges::find(splits, hardware.lanes, &Recipe::columns);
}

/// The same work, on arrays that start one number past a cache line.
template <typename Real>
Timer misaligned(const Recipe& recipe) {
  const std::size_t n = recipe.size();
  return cpu_timer([n, plan = FourStep<Real>(recipe), in = AlignedVector<std::complex<Real>>(n + 1, 1),
                    out = AlignedVector<std::complex<Real>>(n + 1)]() mutable {
    plan.execute({in.data() + 1, n}, {out.data() + 1, n}, Direction::forward);
  });
}

}  // namespace

template <typename Real>
void measure_gains(Report& report, const Lengths& lengths, SavedPlans* saved, std::size_t seed) {
  Table table{"gains",
              {{"n", "N"},
               {"stockham_seconds", "chapter 10", Show::seconds},
               {"butterflies", "generated butterflies", Show::times},
               {"vectors", "vectors", Show::times},
               {"aligned", "aligned", Show::times},
               {"tiles", "tiles", Show::times},
               {"planner", "planner", Show::times},
               {"fftw", "FFTW", Show::times}}};
  Chart chart = linear_chart("What each idea adds", "speed ÷ chapter 10's", {});
  for (std::size_t i = 2; i < table.columns.size(); ++i) chart.series.push_back({table.columns[i].title});
  chart.series.back().style = Series::Style::dashed;

  for (const std::size_t n : lengths) {
    const Signal input = random_signal(n, seed + n, precision_of<Real>);
    const FftwPlan fftw(input, precision_of<Real>);
    const Timer stockham = validated_plan<Real>(report, ch10::Plan<Real>(n), input);
    const Timer rungs[] = {validated_plan<Real>(report, ScalarPlan<Real>(n), input),
                           misaligned<Real>(without_tiles<Real>(n)),
                           validated_plan<Real>(report, FourStep<Real>(without_tiles<Real>(n)), input),
                           validated_plan<Real>(report, Plan<Real>(n, Effort::estimate), input),
                           validated_plan<Real>(report, Plan<Real>(n, Effort::measure, saved), input),
                           cpu_timer([&] { fftw.execute(); })};
    std::vector<Cell> row{n, median_seconds(stockham)};
    for (std::size_t i = 0; i < std::size(rungs); ++i) {
      chart.series[i].add(n, race(rungs[i], stockham).speedup);
      row.emplace_back(chart.series[i].y.back());
    }
    table.add(row);
  }
  report.heading("Speed against chapter 10, as each idea is added to those on its left");
  report.table(table);
  report.chart(chart);
}

template <typename Real>
void measure_plans(Report& report, const Lengths& lengths, SavedPlans* saved, std::size_t seed) {
  Table table{"plans",
              {{"n", "N"},
               {"recipe", "down × across"},
               {"planning_seconds", "planning", Show::seconds},
               {"memory", "memory ÷ data", Show::times},
               {"seconds", "time", Show::seconds},
               {"speedup", "against FFTW", Show::times}}};
  for (const std::size_t n : lengths) {
    const auto start = std::chrono::steady_clock::now();
    const Plan<Real> plan(n, Effort::measure, saved);
    const std::chrono::duration<double> planning = std::chrono::steady_clock::now() - start;
    const Signal input = random_signal(n, seed + n, precision_of<Real>);
    const FftwPlan fftw(input, precision_of<Real>);
    const Race result = race(validated_plan<Real>(report, plan, input), cpu_timer([&] { fftw.execute(); }));
    table.add({n, to_string(plan.recipe()), planning.count(),
               static_cast<double>(plan.bytes()) / static_cast<double>(n * 2 * sizeof(Real)), result.seconds,
               result.speedup});
  }
  report.heading("What the planner chooses");
  report.table(table);
  report.say(
      fmt::format("FFTW is {}, and had three seconds for each search. ./fftbook bench gives it as long as it likes.",
                  FftwPlan::version(precision_of<Real>)));
}

template void measure_gains<float>(Report&, const Lengths&, SavedPlans*, std::size_t);
template void measure_gains<double>(Report&, const Lengths&, SavedPlans*, std::size_t);
template void measure_plans<float>(Report&, const Lengths&, SavedPlans*, std::size_t);
template void measure_plans<double>(Report&, const Lengths&, SavedPlans*, std::size_t);

}  // namespace fftbook::ch14
