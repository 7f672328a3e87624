// Chapter 04's experiment: eight samples on their way through the network, then where digits and time go.

#include <fmt/format.h>

#include "03_bit_reversal/bit_reversal.hpp"
#include "danielson_lanczos.hpp"
#include "program/experiments.hpp"
#include "reference/reference.hpp"
#include "report/program.hpp"

using namespace fftbook;

namespace {

void show_example(Report& report) {
  const Signal input{1, 2, 3, 4, 5, 6, 7, 8};
  std::vector<Signal> states{input};
  ch03::permute(states.back());
  for (std::size_t half = 1; half < input.size(); half *= 2) {
    Signal twiddles(half), data = states.back();
    ch04::stage_twiddles(twiddles, Direction::forward);
    ch04::butterfly_stage(data, twiddles);
    states.push_back(data);
  }
  report.validate("The last stage", relative_error(states.back(), reference_transform(input)));

  Signal back = states.back();
  ch04::fft(back, Direction::inverse);
  report.validate("The inverse", relative_error(back, input));

  Table table{"example",
              {{"index", "index"},
               {"permuted", "permuted"},
               {"half_1", "half = 1"},
               {"half_2", "half = 2"},
               {"half_4", "half = 4"},
               {"inverse", "inverse"}}};
  for (std::size_t i = 0; i < input.size(); ++i) {
    table.add({i, states[0][i].real(), states[1][i], states[2][i], states[3][i], back[i]});
  }
  report.heading("x = 1, 2, …, 8, after each stage");
  report.table(table);
}

}  // namespace

int main(int argc, char** argv) {
  Program program("04", "Follows eight samples through the FFT, then measures its error and where its time goes.");
  std::size_t longest = 1 << 20;
  program.power_of_two("--max-n", longest, 256, 1 << 24, "The longest transform");
  return program.run(argc, argv, [&](Report& report) {
    const Lengths lengths = powers_of_two(64, longest, 4);
    show_example(report);
    ch04::measure_errors(report, lengths, program.seed());
    ch04::measure_shares(report, lengths, program.seed());
  });
}
