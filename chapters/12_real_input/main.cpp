// Chapter 12's experiment: eight real samples as four complex ones, then what that saves.

#include <fmt/format.h>

#include "real_input.hpp"
#include "report/program.hpp"
#include "timing/plans.hpp"

using namespace fftbook;

namespace {

/// Bins 0 to N/2, once they and the way back have been checked.
Signal validated_bins(Report& report, ch12::Plan<double>& plan, const std::vector<double>& samples) {
  Signal expected = reference_transform(to_signal(samples));
  expected.resize(samples.size() / 2 + 1);
  Signal bins(expected.size(), poison);
  plan.forward(samples, bins);
  report.validate(fmt::format("The transform of length {}", samples.size()), relative_error(bins, expected));
  std::vector<double> back(samples.size());
  plan.inverse(bins, back);
  report.validate("The inverse", relative_error(to_signal(back), to_signal(samples)));
  return bins;
}

void show_example(Report& report) {
  const std::vector<double> samples{1, 2, 3, 4, 5, 6, 7, 8};
  ch12::Plan<double> plan(8);
  const Signal bins = validated_bins(report, plan, samples);
  Signal packed(4);
  ch10::Plan<double>(4).execute(ch12::as_packed<double>(std::span(samples)), packed, Direction::forward);

  Table table{"example", {{"k", "k"}, {"packed", "Z[k]"}, {"even", "E[k]"}, {"odd", "O[k]"}, {"bin", "X[k]"}}};
  for (std::size_t k = 0; k <= 4; ++k) {
    const auto [even, odd] = ch12::separate(packed[k % 4], packed[(4 - k) % 4]);
    table.add({k, packed[k % 4], even, odd, bins[k]});
  }
  report.heading("x = 1, 2, …, 8, packed as z = 1+2i, 3+4i, 5+6i, 7+8i");
  report.table(table);
}

void race_the_complex_transform(Report& report, std::size_t longest, std::size_t seed) {
  Table table{"rows",
              {{"n", "N"},
               {"seconds", "real", Show::seconds},
               {"complex_seconds", "complex", Show::seconds},
               {"speedup", "speed-up", Show::times}}};
  Series measured{"measured"}, ideal{"half the time", Series::Style::dashed};
  for (const std::size_t n : powers_of_two(16, longest)) {
    const std::vector<double> samples = random_samples(n, seed + n);
    ch12::Plan<double> plan(n);
    Signal bins = validated_bins(report, plan, samples);
    const Race result = race(cpu_timer([&] { plan.forward(samples, bins); }),
                             validated_plan<double>(report, ch10::Plan<double>(n), to_signal(samples)));
    table.add({n, result.seconds, result.peer_seconds, result.speedup});
    measured.add(n, result.speedup);
    ideal.add(n, 2);
  }
  report.heading("Against chapter 10's complex transform of the same samples");
  report.table(table);
  report.chart(linear_chart("What real input saves", "speed-up", {measured, ideal}));
}

}  // namespace

int main(int argc, char** argv) {
  Program program("12", "Unpacks the transform of eight real samples, then races real against complex transforms.");
  std::size_t longest = 1 << 18;
  program.power_of_two("--max-n", longest, 16, 1 << 22, "The longest transform");
  return program.run(argc, argv, [&](Report& report) {
    show_example(report);
    race_the_complex_transform(report, longest, program.seed());
  });
}
