// Chapter 16's experiment: what the width of a tile is worth, and which factorisation the tuner picks for each length.

#include "core/lengths.hpp"
#include "given/as_transform.hpp"
#include "report/gpu_program.hpp"
#include "timing/peers.hpp"

using namespace fftbook;
using ch16::as_transform;
using ch16::Plan;

namespace {

void try_widths(Report& report, std::size_t seed) {
  const int side = is_emulated ? 64 : 256, n = side * side;
  const DeviceBatch data(n, is_emulated ? 1 : batch_filling(full_batch_bytes, n), seed);
  Table table{"widths", {{"width", "width"}, {"row_bytes", "bytes in a row"}}};
  table.columns.push_back(is_emulated ? Column{"sectors_per_request", "sectors/request", Show::rounded}
                                      : Column{"copies", "time ÷ a copy's", Show::times});
  for (int width = 1; width <= 32; width *= 2) {
    const ch16::Recipe recipe{{1, side, width}, {side, side, width}};
    if (!ch16::Block<float2>(recipe.front()).fits(card_limits())) break;
    const Plan<float2> plan(n, data.batch, recipe);
    const auto launch = validated(report, "Plan::execute", data, as_transform(plan));
    const auto measure = [&] {
      if (!is_emulated) return in_copies(launch, data);
      // A block of less than a warp makes short requests, so count for each 32 elements that are moved.
      const Work work = count_work(launch);
      return static_cast<double>(work.global_sectors * 32 * sizeof(float2)) / static_cast<double>(work.global_bytes());
    };
    table.add({width, width * sizeof(float2), measure()});
  }
  report.heading("Two passes of " + std::to_string(side) + " in float, with tiles of each width");
  report.table(table);
}

template <typename Point>
void try_lengths(Report& report, const Lengths& lengths, std::size_t seed) {
  Table table{"rows", {{"n", "N"}, {"recipe", "factorisation"}}};
  if (is_emulated) table.columns.push_back({"round_trips", "round trips", Show::rounded});
  if (!is_emulated) {
    table.columns.push_back({"copies", "time ÷ a copy's", Show::times});
    table.columns.push_back({"against_cufft", "speed against cuFFT", Show::times});
  }
  Series ours{"this chapter"}, library{"cuFFT"};
  for (const std::size_t n : lengths) {
    const BatchOf<Point> data(static_cast<int>(n), is_emulated ? 1 : batch_filling(full_batch_bytes, n, sizeof(Point)),
                              seed + n);
    const Plan<Point> plan(data.n, data.batch, is_emulated ? ch16::Effort::estimate : ch16::Effort::measure);
    const auto launch = validated(report, "Plan::execute", data, as_transform(plan));
    const double copies = in_copies(launch, data);
    ours.add(n, copies);
    table.add({n, ch16::to_string(plan.recipe()), copies});
    if (is_emulated) continue;
    const double speedup = race(gpu_timer(launch), cufft_timer(data)).speedup;
    table.rows.back().emplace_back(speedup);
    library.add(n, copies * speedup);
  }
  report.heading(is_emulated ? "The factorisations that the rule of thumb picks"
                             : "The factorisations that the tuner picks");
  report.table(table);
  if (is_emulated) return report.chart(round_trips_chart({ours}));
  report.chart(linear_chart("Long FFTs, on " + device_name(), "time ÷ that of a copy", {ours, library}));
}

}  // namespace

int main(int argc, char** argv) {
  GpuProgram program("16", "Tunes a plan for each length, and races it against cuFFT. With no GPU, counts the work.");
  std::size_t longest = is_emulated ? 1 << 16 : 1 << 25;
  std::string precision = "float";
  program.power_of_two("--max-n", longest, 4096, is_emulated ? 1 << 20 : ch16::longest, "The longest transform");
  program.choice("--precision", precision, {"float", "double"}, "Of the second table");
  const auto experiment = [&](Report& report) {
    try_widths(report, program.seed());
    (precision == "float" ? try_lengths<float2> : try_lengths<double2>)(report, powers_of_two(4096, longest),
                                                                        program.seed());
  };
  const auto traced = [] { DeviceBatch(64, 1, 1).launch(as_transform(Plan<float2>(64, 1, {{1, 8, 4}, {8, 8, 4}}))); };
  return program.run(argc, argv, {experiment, experiment, traced});
}
