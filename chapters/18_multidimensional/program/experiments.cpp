#include "experiments.hpp"

#include <fmt/format.h>

#include "given/model_cache.hpp"
#include "multidimensional.hpp"
#include "timing/plans.hpp"

namespace fftbook::ch18 {
namespace {

template <typename Value>
void plain_transpose(View<Value> from, View<Value> to) {
  for (std::size_t row = 0; row < from.rows; ++row) {
    for (std::size_t column = 0; column < from.columns; ++column) to(column, row) = from(row, column);
  }
}

double fetches_of_each_line(std::size_t side, void (*method)(View<Watched>, View<Watched>)) {
  const Traffic traffic = model_traffic(side, side, method);
  return static_cast<double>(traffic.misses) / static_cast<double>(traffic.lines);
}

}  // namespace

void show_example(Report& report) {
  const Lengths shape{2, 4};
  const Signal x = counting_signal(product(shape), false);
  Team<double> across = make_team<double>(shape[1], 1), down = make_team<double>(shape[0], 1);
  Signal rows(x.size());
  transform_rows<double>(x, rows, across, Direction::forward);
  Signal both = rows;
  transform_columns<double>(both, shape[1], down, Direction::forward);
  report.validate("The example", relative_error(both, reference_transform(x, {.n = x.size(), .axes = shape})));

  Table table{
      "example",
      {{"row", "row"}, {"column", "column"}, {"x", "x"}, {"rows", "after the rows"}, {"both", "after the columns"}}};
  for (std::size_t i = 0; i < x.size(); ++i) table.add({i / shape[1], i % shape[1], i + 1, rows[i], both[i]});
  report.heading("A matrix of 2 × 4");
  report.table(table);
}

void measure_transposes(Report& report, const Lengths& sides) {
  constexpr std::size_t longest_modelled = 1024;
  Table table{"transposes",
              {{"n", "side"},
               {"plain_fetches", "fetches a line: plain", Show::rounded},
               {"fetches", "in blocks", Show::rounded},
               {"plain_seconds", "time an element: plain", Show::seconds},
               {"seconds", "in blocks", Show::seconds},
               {"speedup", "gain", Show::times}}};
  Series plain{"two plain loops"}, blocked{"in blocks"};
  for (const std::size_t n : sides) {
    Signal from = random_signal(n * n, n), ours(n * n), theirs(n * n);
    const Race result = race(cpu_timer([&] {
                               transpose<Complex>({from, n, n}, {ours, n, n});
                             }),
                             cpu_timer([&] {
                               plain_transpose<Complex>({from, n, n}, {theirs, n, n});
                             }));
    report.validate("The transpose", relative_error(ours, theirs));
    const auto size = static_cast<double>(n * n);
    plain.add(n, 1e9 * result.peer_seconds / size);
    blocked.add(n, 1e9 * result.seconds / size);
    const bool is_modelled = n <= longest_modelled;
    table.add({n, is_modelled ? fetches_of_each_line(n, plain_transpose) : Cell(),
               is_modelled ? fetches_of_each_line(n, transpose) : Cell(), result.peer_seconds / size,
               result.seconds / size, result.speedup});
  }
  report.heading("Transposing a square, in the model cache and by the clock");
  report.table(table);
  report.chart({"A transpose in blocks",
                "side",
                "nanoseconds an element",
                Chart::Scale::log2,
                Chart::Scale::linear,
                {plain, blocked}});
}

void measure_threads(Report& report, std::size_t side, std::size_t most_threads, std::size_t seed) {
  const Lengths shape{side, side};
  const Signal input = random_signal(product(shape), seed);
  Lengths counts = powers_of_two(1, most_threads - 1);
  counts.push_back(most_threads);

  Table table{"rows",
              {{"threads", "threads"},
               {"seconds", "time", Show::seconds},
               {"gain", "against one thread", Show::times},
               {"fftw_seconds", "FFTW", Show::seconds},
               {"speedup", "against FFTW", Show::times}}};
  Series ours{"this chapter"}, theirs{"FFTW"};
  for (const std::size_t threads : counts) {
    const Trialled tried = try_plan<double>(Plan<double>(shape, threads, Effort::measure), input, shape);
    report.validate(fmt::format("The transform on {} threads", threads), tried.error);
    use_fftw_threads(threads);
    const FftwPlan fftw(input, Precision::float64, FftwPlan::Search::unlimited, shape);
    const Race result = race(tried.timer, cpu_timer([&] { fftw.execute(); }));
    ours.add(threads, result.seconds);
    theirs.add(threads, result.peer_seconds);
    table.add({threads, result.seconds, ours.y.front() / result.seconds, result.peer_seconds, result.speedup});
  }
  report.heading(fmt::format("A transform of {0} × {0}, in double", side));
  report.table(table);
  report.chart({"More threads", "threads", "seconds", Chart::Scale::log2, Chart::Scale::log10, {ours, theirs}});
}

}  // namespace fftbook::ch18
