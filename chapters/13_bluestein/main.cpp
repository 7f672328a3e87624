// Chapter 13's experiment: a convolution on a line and on a circle, the cost of a prime length, and the chirp's angle.

#include <fmt/format.h>

#include <numbers>

#include "01_naive_dft/naive_dft.hpp"
#include "bluestein.hpp"
#include "core/roots.hpp"
#include "report/program.hpp"
#include "timing/plans.hpp"

using namespace fftbook;

namespace {

void show_example(Report& report) {
  const Signal x = counting_signal(8, false), h{1, 1, 1};
  const Signal line = ch13::convolve(x, h);
  Signal circle = x, kernel = h;
  kernel.resize(x.size());
  ch13::Convolver<double>(kernel).apply(circle);

  Signal sums(x.size() + h.size() - 1), wrapped(x.size());
  for (std::size_t i = 0; i < x.size() * h.size(); ++i)
    sums[i / h.size() + i % h.size()] += x[i / h.size()] * h[i % h.size()];
  for (std::size_t k = 0; k < sums.size(); ++k) wrapped[k % x.size()] += sums[k];
  report.validate("The linear convolution", relative_error(line, sums));
  report.validate("The circular convolution", relative_error(circle, wrapped));

  Table table{"example", {{"k", "k"}, {"linear", "linear"}, {"circular", "circular, M = 8"}}};
  for (std::size_t k = 0; k < line.size(); ++k) {
    table.add({k, std::lround(line[k].real()), k < circle.size() ? Cell(std::lround(circle[k].real())) : Cell("")});
  }
  report.heading("x = 1, 2, …, 8 convolved with h = 1, 1, 1");
  report.table(table);
}

std::size_t prime_below(std::size_t n) {
  const auto is_prime = [](std::size_t candidate) {
    std::size_t factor = 2;
    while (factor * factor <= candidate && candidate % factor != 0) ++factor;
    return factor * factor > candidate;
  };
  while (!is_prime(n)) --n;
  return n;
}

void time_primes(Report& report, const Lengths& powers, std::size_t seed) {
  constexpr std::size_t longest_dft = 1024;
  Table table{"rows",
              {{"n", "prime N"},
               {"seconds", "Bluestein", Show::seconds},
               {"dft_seconds", "DFT", Show::seconds},
               {"smooth_seconds", "the next power of two", Show::seconds},
               {"penalty", "Bluestein ÷ that", Show::times}}};
  Series ours{"a prime"}, direct{"naive DFT"}, smooth{"a power of two"};
  for (const std::size_t power : powers) {
    const std::size_t n = prime_below(power);
    const Signal input = random_signal(n, seed + n);
    const Race result = race(validated_plan<double>(report, ch13::Bluestein<double>(n), input),
                             validated_plan<double>(report, ch10::Plan<double>(power), random_signal(power, seed)));
    ours.add(n, result.seconds);
    smooth.add(power, result.peer_seconds);
    Signal output(n);
    if (n <= longest_dft) {
      direct.add(n, median_seconds(cpu_timer([&] { ch01::dft(input, output, Direction::forward); })));
    }
    table.add(
        {n, result.seconds, n <= longest_dft ? direct.y.back() : Cell(), result.peer_seconds, 1 / result.speedup});
  }
  report.heading("The price of a prime length");
  report.table(table);
  report.chart(log_chart("Any length in N log N", "seconds", {direct, ours, smooth}));
}

void measure_chirps(Report& report, const Lengths& powers) {
  Table table{"errors",
              {{"n", "N"}, {"chirp", "chirp", Show::error}, {"unreduced", "straight from π·j²/N", Show::error}}};
  Series ours{"chirp"}, careless{"straight from π·j²/N"};
  for (const std::size_t power : powers) {
    const std::size_t n = prime_below(power);
    const auto length = static_cast<double>(n);
    double reduced = 0, unreduced = 0;  // Sums of squared errors.
    for (std::size_t j = 0; j < n; ++j) {
      const auto squared_error = [exact = root_of_unity(j * j, 2 * n)](std::complex<long double> value) {
        return static_cast<double>(std::norm(value - exact));
      };
      reduced += squared_error(ch13::chirp(j, n));
      unreduced += squared_error(std::polar(1.0, -std::numbers::pi * static_cast<double>(j * j) / length));
    }
    ours.add(length, std::sqrt(reduced / length));
    careless.add(length, std::sqrt(unreduced / length));
    table.add({n, ours.y.back(), careless.y.back()});
  }
  report.heading("The chirp's relative error");
  report.table(table);
  report.chart(log_chart("Whole turns crowd out the fraction", "relative error", {careless, ours}));
}

}  // namespace

int main(int argc, char** argv) {
  Program program("13", "Convolves eight samples, times transforms of prime length, and measures the chirp's error.");
  std::size_t longest = 1 << 18;
  program.power_of_two("--max-n", longest, 64, 1 << 22, "The longest transform");
  return program.run(argc, argv, [&](Report& report) {
    show_example(report);
    time_primes(report, powers_of_two(64, longest, 4), program.seed());
    measure_chirps(report, powers_of_two(64, longest, 4));
  });
}
