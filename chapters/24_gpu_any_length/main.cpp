// Chapter 24's experiment: what the planner chooses for each length, and what that costs.

#include <chrono>

#include "core/error.hpp"
#include "core/lengths.hpp"
#include "given/as_transform.hpp"
#include "given/planner.hpp"
#include "report/gpu_program.hpp"
#include "support/text.hpp"

using namespace fftbook;
using Plan = ch24::Plan<float2>;

namespace {

/// The planner needs no GPU, so the emulator too can show what it would choose for an H100.
void show_choices(Report& report, int n) {
  const std::size_t shared_bytes = 227 << 10;
  const std::vector<ch24::Recipe> recipes = ch24::recipes_for({n, sizeof(float2), shared_bytes}, 5);
  if (recipes.empty()) throw Error("no block of an H100 can hold N = " + std::to_string(n));
  Table table{
      "recipes",
      {{"recipe", "A × P × B"}, {"ffts", "FFTs a block"}, {"threads", "threads"}, {"shared_bytes", "shared bytes"}}};
  for (const ch24::Recipe& recipe : recipes)
    table.add({to_string(recipe), recipe.ffts, recipe.threads, recipe.shared_elements() * sizeof(float2)});
  report.heading("The planner's choices for N = " + std::to_string(n) + " on an H100, the best first");
  report.table(table);
  report.say("The first, as an entry for given/fixed.cuh:\n  " +
             replace_all(recipes.front().type("float2"), "fftbook::ch24::", ""));
}

void time_lengths(Report& report, const Lengths& lengths, std::size_t seed) {
  Table table{"rows",
              {{"n", "N"},
               {"recipe", "A × P × B"},
               {"planning", "to plan", Show::seconds},
               {"yours", "yours", Show::rounded},
               {"cufft", "cuFFT", Show::rounded}}};
  Series ours{"yours"}, theirs{"cuFFT"};
  for (const std::size_t n : lengths) {
    const DeviceBatch data(static_cast<int>(n), batch_filling(full_batch_bytes / 4, n), seed + n);
    const auto start = std::chrono::steady_clock::now();
    const Plan plan(data.n);
    const std::chrono::duration<double> planning = std::chrono::steady_clock::now() - start;
    ours.add(n, in_copies(validated(report, "Plan::execute", data, as_transform(plan)), data));
    theirs.add(n, copy_times(cufft_timer(data), data));
    table.add({n, to_string(plan.recipe()), planning.count(), ours.y.back(), theirs.y.back()});
  }
  report.heading("Each time is ÷ that of one copy of the data. Run it again, and the plans come from the cache.");
  report.table(table);
  report.chart({"Any length, on " + device_name(), "N", "time ÷ that of a copy", {}, {}, {ours, theirs}});
}

void count_lengths(Report& report, const Lengths& lengths, std::size_t seed) {
  Table table{"rows",
              {{"n", "N"},
               {"recipe", "A × P × B"},
               {"shared", "shared accesses", Show::rounded},
               {"conflicts", "with conflicts", Show::rounded},
               {"barriers", "barriers"}}};
  Series series{"with bank conflicts"};
  for (const std::size_t n : lengths) {
    const Plan plan(static_cast<int>(n));
    const DeviceBatch data(plan.recipe().n(), plan.recipe().ffts, seed + n);
    const Work work = count_work(validated(report, "Plan::execute", data, as_transform(plan)));
    // A warp moves 32 points in two turns of shared memory.
    const double requests = static_cast<double>(work.shared_requests), warps = static_cast<double>(data.in.size()) / 32;
    series.add(n, (requests + static_cast<double>(work.bank_conflicts) / 2) / warps);
    table.add({n, to_string(plan.recipe()), requests / warps, series.y.back(), work.barriers});
  }
  report.heading("Accesses to shared memory for each point, and the barriers of a block");
  report.table(table);
  report.chart({"Counted in the emulator", "N", "accesses to shared memory for each point", {}, {}, {series}});
}

}  // namespace

int main(int argc, char** argv) {
  GpuProgram program("24",
                     "Races the planner's kernels against cuFFT. With no GPU, counts their accesses to shared memory.");
  std::size_t n = 0;
  program.count("--n", n, 1, 1 << 14, "Show the planner's choices for this length, and run it if there is a kernel");
  const auto experiment = [&](Report& report) {
    Lengths lengths = is_emulated ? Lengths(std::begin(ch24::planned_lengths), std::end(ch24::planned_lengths))
                                  : every_length(1000, 1024);
    if (n > 0) {
      show_choices(report, static_cast<int>(n));
      if (Plan::recipes(static_cast<int>(n)).empty()) return;
      lengths = {n};
    }
    (is_emulated ? count_lengths : time_lengths)(report, lengths, program.seed());
  };
  const auto traced = [] { DeviceBatch(7, 3, 1).launch(as_transform(Plan(7))); };
  return program.run(argc, argv, {experiment, experiment, traced});
}
