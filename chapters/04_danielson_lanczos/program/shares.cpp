// The three parts of the transform, timed apart.

#include <algorithm>

#include "03_bit_reversal/bit_reversal.hpp"
#include "danielson_lanczos.hpp"
#include "experiments.hpp"
#include "timing/fftw_plan.hpp"
#include "timing/timer.hpp"

namespace fftbook::ch04 {
namespace {

struct Parts {
  double set_up = 0;
  double reversal = 0;
  double butterflies = 0;
};

Parts time_parts(std::size_t n) {
  std::vector<Signal> tables;
  for (const std::size_t half : powers_of_two(1, n / 2)) tables.emplace_back(half);
  // Any other numbers would overflow as the stages run over them again and again. Zeros take just as long.
  Signal data(n);
  const auto set_up = [&] {
    for (Signal& twiddles : tables) stage_twiddles(twiddles, Direction::forward);
  };
  const auto butterflies = [&] {
    for (const Signal& twiddles : tables) butterfly_stage(data, twiddles);
  };
  return {median_seconds(cpu_timer(set_up)), median_seconds(cpu_timer([&] { ch03::permute(data); })),
          median_seconds(cpu_timer(butterflies))};
}

Race race_fftw(const Signal& input) {
  Signal data(input.size());
  const auto transform = [&] {
    std::ranges::copy(input, data.begin());
    fft(data, Direction::forward);
  };
  const FftwPlan fftw(input);
  return race(cpu_timer(transform), cpu_timer([&] { fftw.execute(); }));
}

}  // namespace

void measure_shares(Report& report, const Lengths& lengths, std::size_t seed) {
  Table table{"rows",
              {{"n", "N"},
               {"seconds", "time", Show::seconds},
               {"set_up", "set-up", Show::percent},
               {"bit_reversal", "bit reversal", Show::percent},
               {"butterflies", "butterflies", Show::percent},
               {"fftw_seconds", "FFTW", Show::seconds},
               {"speedup", "speed against FFTW", Show::times}}};
  Series set_up{"set-up"}, reversal{"bit reversal"}, butterflies{"butterflies"};
  for (const std::size_t n : lengths) {
    const Parts parts = time_parts(n);
    const double whole = parts.set_up + parts.reversal + parts.butterflies;
    const Race result = race_fftw(random_signal(n, seed + n));
    table.add({n, result.seconds, parts.set_up / whole, parts.reversal / whole, parts.butterflies / whole,
               result.peer_seconds, result.speedup});
    set_up.add(n, 100 * parts.set_up / whole);
    reversal.add(n, 100 * parts.reversal / whole);
    butterflies.add(n, 100 * parts.butterflies / whole);
  }
  report.heading("Where the time goes");
  report.table(table);
  report.say(
      "Andziulienė, Žulkas and Kuprinavičius (2012) found 20–30% in bit reversal and 67.5–78.9% in butterflies, for "
      "their program in C#, on a machine with a GeForce GT 540M.");
  report.chart(linear_chart("Where the time goes", "percent of the time", {set_up, reversal, butterflies}));
}

}  // namespace fftbook::ch04
