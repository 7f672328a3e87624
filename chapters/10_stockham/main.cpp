// Chapter 10's experiment: eight samples through the network, then what the choice of radices costs.

#include <fmt/format.h>

#include <cmath>

#include "04_danielson_lanczos/danielson_lanczos.hpp"
#include "report/program.hpp"
#include "stockham.hpp"
#include "support/text.hpp"
#include "timing/plans.hpp"

using namespace fftbook;

namespace {

std::string dotted(const Lengths& radices) {
  Strings numbers;
  for (const std::size_t radix : radices) numbers.push_back(std::to_string(radix));
  return join(numbers, "·");
}

void show_example(Report& report) {
  std::vector<Signal> states{counting_signal(8, false)};
  for (const ch10::Stage<double>& stage : ch10::make_stages<double>({2, 2, 2})) {
    Signal next(8);
    ch10::run_stage<double>(stage, states.back(), next);
    states.push_back(next);
  }
  report.validate("The last stage", relative_error(states.back(), reference_transform(states.front())));

  Table table{"example",
              {{"index", "index"}, {"x", "x"}, {"stage_1", "stage 1"}, {"stage_2", "stage 2"}, {"stage_3", "stage 3"}}};
  for (std::size_t i = 0; i < 8; ++i) table.add({i, states[0][i].real(), states[1][i], states[2][i], states[3][i]});
  report.heading("x = 1, 2, …, 8, after each stage of radix 2");
  report.table(table);
}

void compare_radices(Report& report, std::size_t n, std::size_t seed) {
  const Signal input = random_signal(n, seed);
  Signal data;
  const Timer in_place = cpu_timer([&] { ch04::fft(data = input, Direction::forward); });
  Table table{
      "radices",
      {{"radices", "radices"}, {"seconds", "time", Show::seconds}, {"speedup", "against chapter 04", Show::times}}};
  for (const Lengths& radices : {Lengths(std::lround(std::log2(n)), 2), ch10::factorise(n)}) {
    const Race result = race(validated_plan<double>(report, ch10::Plan<double>(radices), input), in_place);
    table.add({dotted(radices), result.seconds, result.speedup});
  }
  report.heading(fmt::format("Twos or fours, at N = {}", n));
  report.table(table);
}

void compare_lengths(Report& report, std::size_t longest, std::size_t seed) {
  Table table{"rows",
              {{"n", "N"},
               {"radices", "radices"},
               {"seconds", "time", Show::seconds},
               {"seconds_per_term", "÷ N·log₂N", Show::seconds}}};
  Chart chart = linear_chart("What a radix costs", "nanoseconds ÷ N·log₂N", {});
  for (const std::size_t radix : {4, 3, 5, 7, 13}) {
    Series series{fmt::format("powers of {}", radix)};
    for (std::size_t n = radix * radix; n <= longest; n *= radix) {
      const double seconds =
          median_seconds(validated_plan<double>(report, ch10::Plan<double>(n), random_signal(n, seed + n)));
      const auto length = static_cast<double>(n);
      const double per_term = seconds / (length * std::log2(length));
      series.add(length, 1e9 * per_term);
      if (n * radix > longest) table.add({n, dotted(ch10::factorise(n)), seconds, per_term});
    }
    chart.series.push_back(series);
  }
  report.heading("The longest power of each radix");
  report.table(table);
  report.chart(chart);
}

}  // namespace

int main(int argc, char** argv) {
  Program program("10", "Follows eight samples through Stockham's network, then times the radices.");
  std::size_t longest = 1 << 16;
  program.power_of_two("--max-n", longest, 256, 1 << 22, "The longest transform");
  return program.run(argc, argv, [&](Report& report) {
    show_example(report);
    compare_radices(report, std::min<std::size_t>(longest, 4096), program.seed());
    compare_lengths(report, longest, program.seed());
  });
}
