#include "experiments.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>

#include "given/known_array.hpp"
#include "gpu/offload.hpp"
#include "mpi.hpp"
#include "support/format.hpp"

namespace fftbook::ch19 {
namespace {

std::string to_string(Range range) { return fmt::format("[{}, {})", range.begin, range.end); }

double peak_resident_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return 1024 * static_cast<double>(usage.ru_maxrss);
}

double mean_of_ranks(double value) { return combined(value, MPI_SUM) / static_cast<double>(size_of(MPI_COMM_WORLD)); }

struct Measured {
  double seconds = 0;  ///< Of the slowest rank.
  Costs costs;         ///< The mean of the ranks.
  double error = 0;
};

/// The median of five forward transforms.
Measured measure(Report& report, const std::string& name, Plan& plan, const KnownArray& samples) {
  AlignedVector<Complex> data(plan.room());
  std::vector<Measured> runs(5);
  for (Measured& run : runs) {
    samples.fill(plan.samples(), data);
    plan.costs = {};
    MPI_Barrier(MPI_COMM_WORLD);
    const double start = MPI_Wtime();
    plan.execute(data, Direction::forward);
    run = {combined(MPI_Wtime() - start, MPI_MAX),
           {mean_of_ranks(plan.costs.compute), mean_of_ranks(plan.costs.packing), mean_of_ranks(plan.costs.exchange),
            plan.costs.messages}};
  }
  std::ranges::sort(runs, {}, &Measured::seconds);
  Measured median = runs[runs.size() / 2];
  median.error = samples.transformed().error_of(plan.bins(), data);
  report.validate("The transform by " + name, median.error);
  plan.execute(data, Direction::inverse);
  report.validate("The inverse by " + name, samples.error_of(plan.samples(), data));
  return median;
}

}  // namespace

void show_example(Report& report) {
  constexpr Extents extents{8, 4, 2};
  constexpr std::size_t ranks = 3, sender = 1;
  std::vector<Box> wanted(ranks);
  for (std::size_t rank = 0; rank < ranks; ++rank) wanted[rank] = slab_boxes(extents, ranks, rank)[1];
  const Messages messages = messages_for(slab_boxes(extents, ranks, sender)[0], wanted);
  Table table{"example",
              {{"to", "to rank"}, {"x", "x"}, {"y", "y"}, {"z", "z"}, {"count", "count"}, {"offset", "offset"}}};
  for (std::size_t rank = 0; rank < ranks; ++rank) {
    const Box& box = messages.boxes.at(rank);
    table.add({rank, to_string(box.x), to_string(box.y), to_string(box.z), messages.counts.at(rank),
               messages.offsets.at(rank)});
  }
  report.heading("What rank 1 of 3 sends, in slabs of 8 × 4 × 2");
  report.table(table);
}

LocalFft on_gpu(Report& report) {
  MPI_Comm made = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &made);
  const Communicator machine(made);
  const auto offload = std::make_shared<Offload>(rank_in(machine.handle()));
  report.field("gpu", offload->device());
  report.say(fmt::format("The local transforms run on: {}. Their time includes the copies there and back.",
                         offload->device()));
  return [offload](const auto&... arguments) { offload->transform(arguments...); };
}

Model measure_plans(Report& report, Extents extents, const LocalFft& local, std::size_t seed) {
  const std::size_t ranks = size_of(MPI_COMM_WORLD);
  const Grid grid = squarest_grid(ranks);
  const KnownArray samples(extents, seed);
  const double bytes_before = peak_resident_bytes();
  // Each plan is gone before the next is made, so that the peak of memory is that of one.
  const auto measure_one = [&](const std::string& name, Plan&& plan) { return measure(report, name, plan, samples); };
  const Measured slabs = measure_one("slabs", Slabs(extents, MPI_COMM_WORLD, local));
  const Measured pencils = measure_one("pencils", Pencils(extents, MPI_COMM_WORLD, grid, local));

  Table table{"rows",
              {{"plan", "plan"},
               {"grid", "grid"},
               {"seconds", "time", Show::seconds},
               {"compute_seconds", "compute", Show::seconds},
               {"packing_seconds", "packing", Show::seconds},
               {"exchange_seconds", "exchange", Show::seconds},
               {"messages", "messages a rank"},
               {"error", "error", Show::error}}};
  const auto add = [&](const char* name, Grid its_grid, const Measured& run) {
    table.add({name, fmt::format("{} × {}", its_grid.rows, its_grid.columns), run.seconds, run.costs.compute,
               run.costs.packing, run.costs.exchange, run.costs.messages, run.error});
  };
  add("slabs", {ranks, 1}, slabs);
  add("pencils", grid, pencils);
  report.heading(fmt::format("Measured: a forward transform of {} × {} × {} on {} rank{}", extents.x, extents.y,
                             extents.z, ranks, ranks > 1 ? "s" : ""));
  report.table(table);

  const double elements = static_cast<double>(extents.size()) / static_cast<double>(ranks);
  const double grown = combined(peak_resident_bytes() - bytes_before, MPI_MAX), share = elements * sizeof(Complex);
  report.field("share_bytes", share);
  report.field("rank_bytes", grown);
  report.say(fmt::format("\nA rank's share of the array is {} MB. No rank's memory grew by more than {} MB.",
                         format_number(share / 1e6), format_number(grown / 1e6)));
  return {.compute = slabs.costs.compute / elements, .packing = slabs.costs.packing / elements};
}

Link measure_link(Report& report) {
  const int ranks = static_cast<int>(size_of(MPI_COMM_WORLD)), rank = static_cast<int>(rank_in(MPI_COMM_WORLD));
  // Half-way round, the partner is on another machine if there is one.
  const int to = (rank + ranks / 2) % ranks, from = (rank + ranks - ranks / 2) % ranks;
  const Lengths sizes = powers_of_two(16, 1 << 24, 16);
  std::vector<char> outbox(sizes.back(), 1), inbox(sizes.back());
  std::vector<TimedMessage> messages;
  for (const std::size_t bytes : sizes) {
    const int repeats = bytes < 100'000 ? 20 : 1, count = static_cast<int>(bytes);
    std::vector<double> times(7);
    for (double& time : times) {
      MPI_Barrier(MPI_COMM_WORLD);
      const double start = MPI_Wtime();
      for (int i = 0; i < repeats; ++i) {
        MPI_Sendrecv(outbox.data(), count, MPI_BYTE, to, 0, inbox.data(), count, MPI_BYTE, from, 0, MPI_COMM_WORLD,
                     MPI_STATUS_IGNORE);
      }
      time = mean_of_ranks(MPI_Wtime() - start) / repeats;
    }
    // As in chapter 14's planner, a timing may be far too long, and is never too short.
    messages.push_back({static_cast<double>(bytes), std::ranges::min(times)});
  }

  const Link link = fit_link(messages);
  Table table{"messages",
              {{"bytes", "bytes"}, {"seconds", "time", Show::seconds}, {"fitted_seconds", "fitted", Show::seconds}}};
  Series measured{"measured", Series::Style::points}, fitted{"fitted", Series::Style::line};
  for (const auto& [bytes, seconds] : messages) {
    table.add({std::lround(bytes), seconds, link.seconds(bytes)});
    measured.add(bytes, seconds);
  }
  for (const std::size_t bytes : powers_of_two(sizes.front(), sizes.back())) fitted.add(bytes, link.seconds(bytes));
  report.heading("Measured: one message from each rank");
  report.table(table);
  const auto is_astray = [&](TimedMessage each) { return each.seconds > 10 * link.seconds(each.bytes); };
  if (rank == 0 && std::ranges::any_of(messages, is_astray)) {
    report.warn("The line fits these times badly, so the prediction is poor. Is the machine busy with other work?");
  }
  report.chart({"Measured: latency and bandwidth",
                "bytes",
                "seconds",
                Chart::Scale::log2,
                Chart::Scale::log10,
                {measured, fitted}});
  return link;
}

void predict(Report& report, Extents extents, const Model& model) {
  Table table{"predictions",
              {{"ranks", "ranks"},
               {"slab_seconds", "slabs", Show::seconds},
               {"grid", "grid"},
               {"pencil_seconds", "pencils", Show::seconds}}};
  Series slabs{"slabs, predicted"}, pencils{"pencils, predicted"},
      ideal{"if messages were free", Series::Style::dashed};
  std::size_t best_for_slabs = 1, crossover = 0;
  for (const std::size_t ranks : powers_of_two(2, 4096)) {
    const Grid grid = squarest_grid(ranks);
    const auto count = static_cast<double>(ranks);
    slabs.add(count, model.slabs(extents, ranks));
    pencils.add(count, model.pencils(extents, grid));
    ideal.add(count, model.compute * static_cast<double>(extents.size()) / count);
    table.add({ranks, slabs.y.back(), fmt::format("{} × {}", grid.rows, grid.columns), pencils.y.back()});
    if (slabs.y.back() < model.slabs(extents, best_for_slabs)) best_for_slabs = ranks;
    if (crossover == 0 && pencils.y.back() < slabs.y.back()) crossover = ranks;
  }
  report.field("latency", model.link.latency);
  report.field("bandwidth", model.link.bandwidth);
  report.field("predicted_slab_limit", best_for_slabs);
  report.field("predicted_crossover", crossover > 0 ? Cell(crossover) : Cell());
  report.heading(fmt::format("Predicted, not measured: a latency of {} and {} GB/s for each rank",
                             format_seconds(model.link.latency), format_number(model.link.bandwidth / 1e9)));
  report.table(table);
  report.say(fmt::format("\nBy this model, slabs gain nothing beyond {} ranks, and pencils {}.", best_for_slabs,
                         crossover > 0 ? fmt::format("overtake them at {}", crossover) : "never overtake them"));
  report.chart({"Predicted, not measured",
                "ranks",
                "seconds",
                Chart::Scale::log2,
                Chart::Scale::log10,
                {slabs, pencils, ideal}});
}

}  // namespace fftbook::ch19
