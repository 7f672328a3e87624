// Chapter 02's experiment: the lemma at work on eight samples, and a race against chapter 01.

#include <fmt/format.h>

#include <cmath>

#include "01_naive_dft/naive_dft.hpp"
#include "core/lengths.hpp"
#include "recursive_fft.hpp"
#include "reference/reference.hpp"
#include "report/program.hpp"
#include "support/format.hpp"
#include "timing/growth.hpp"
#include "timing/timer.hpp"

using namespace fftbook;

namespace {

Signal validated_fft(Report& report, const Signal& input) {
  Signal output(input.size(), poison);
  ch02::fft(input, output, Direction::forward);
  report.validate(fmt::format("The transform of length {}", input.size()),
                  relative_error(output, reference_transform(input)));
  return output;
}

void show_example(Report& report) {
  const Signal even = validated_fft(report, {1, 3, 5, 7});
  const Signal odd = validated_fft(report, {2, 4, 6, 8});
  const Signal whole = validated_fft(report, {1, 2, 3, 4, 5, 6, 7, 8});

  Table table{"example",
              {{"k", "k"},
               {"even", "E[k]"},
               {"odd", "O[k]"},
               {"turned", "w^k·O[k]"},
               {"sum", "X[k]"},
               {"difference", "X[k + 4]"}}};
  for (std::size_t k = 0; k < 4; ++k) {
    const Complex turned = ch01::twiddle(k, 8, Direction::forward) * odd[k];
    table.add({k, even[k], odd[k], turned, whole[k], whole[k + 4]});
  }
  report.heading("The lemma on x = 1, 2, …, 8");
  report.table(table);
}

void race_the_dft(Report& report, std::size_t longest, std::size_t seed) {
  constexpr std::size_t longest_dft = 2048;
  Table table{"rows",
              {{"n", "N"},
               {"seconds", "FFT", Show::seconds},
               {"ratio", "÷ the last", Show::times},
               {"seconds_per_term", "÷ N·log₂N", Show::seconds},
               {"dft_seconds", "DFT", Show::seconds},
               {"speedup", "speed-up", Show::times}}};
  Series fft{"recursive FFT"}, dft{"naive DFT"};
  for (const std::size_t n : powers_of_two(16, longest)) {
    const Signal input = random_signal(n, seed + n);
    Signal output = validated_fft(report, input);
    const Timer ours = cpu_timer([&] { ch02::fft(input, output, Direction::forward); });
    const Timer naive = cpu_timer([&] { ch01::dft(input, output, Direction::forward); });
    const bool raced = n <= longest_dft;
    const Race result = raced ? race(ours, naive) : Race{median_seconds(ours)};

    const auto length = static_cast<double>(n);
    table.add({n, result.seconds, fft.y.empty() ? Cell() : result.seconds / fft.y.back(),
               result.seconds / (length * std::log2(length)), raced ? result.peer_seconds : Cell(),
               raced ? result.speedup : Cell()});
    fft.add(length, result.seconds);
    if (raced) dft.add(length, result.peer_seconds);
  }
  report.heading("What it costs");
  report.table(table);
  report.field("growth", growth_exponent(fft.x, fft.y));
  report.field("dft_growth", growth_exponent(dft.x, dft.y));

  const double per_term = fft.y.back() / (fft.x.back() * std::log2(fft.x.back()));
  report.say(fmt::format(
      "The FFT's time grows like N^{:.2f} and the DFT's like N^{:.2f}. At this rate, 95 seconds of CD audio "
      "(N = 2^22) would take {}.",
      growth_exponent(fft.x, fft.y), growth_exponent(dft.x, dft.y), format_seconds(per_term * 22 * (1 << 22))));

  Series law{"c·N·log N", Series::Style::dashed};
  for (const double n : fft.x) law.add(n, per_term * n * std::log2(n));
  report.chart(log_chart("The FFT against the DFT", "seconds", {fft, dft, law}));
}

}  // namespace

int main(int argc, char** argv) {
  Program program("02", "Shows the lemma on eight samples, then races the recursive FFT against the naive DFT.");
  std::size_t longest = 1 << 16;
  program.power_of_two("--max-n", longest, 64, 1 << 22, "The longest transform to time");
  return program.run(argc, argv, [&](Report& report) {
    show_example(report);
    race_the_dft(report, longest, program.seed());
  });
}
