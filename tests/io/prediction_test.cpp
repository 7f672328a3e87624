// Gaps and uneven times, for tones with as few as two and a half samples in a period.
#include <cmath>
#include <functional>
#include <numbers>

#include "support.hpp"

namespace fftbook::testing {
namespace {

double chord(double milliseconds) {
  const double turns = 2 * std::numbers::pi * milliseconds / 1000;
  return 100 + std::sin(400 * turns + 1) + 0.5 * std::cos(130 * turns);
}

/// From −1 to 1, with no pattern.
double scatter(int n) { return std::fmod(std::abs(std::sin(n + 0.5)) * 43758.5453, 2.0) - 1; }

/// The root mean square of the error of a recording of chord() that starts at time 0.
double error_against_chord(const Recording& recording) {
  double sum = 0, n = 0;
  for (const double sample : recording.samples) sum += std::pow(sample - chord(1000 * n++ / recording.sample_rate), 2);
  return std::sqrt(sum / n);
}

}  // namespace

TEST_CASE("gaps are filled with the tones that surround them") {
  const std::vector<std::function<bool(int)>> patterns{
      [](int n) { return n % 20 == 7; }, [](int n) { return n > 0 && scatter(n) > 0.92; },
      [](int n) { return n > 2400 && n < 2640; }, [](int n) { return n % 1000 > 100 && n % 1000 < 130; }};
  for (const auto& is_gap : patterns) {
    for (const std::string gap : {"{},NaN", "# {}"}) {
      const auto row = [&](int n) { return fmt::format(fmt::runtime(is_gap(n) ? gap : "{},{:.4f}"), n, chord(n)); };
      const Recording recording = read_bytes(table("t (ms),x\n", 5000, row));
      CHECK(recording.samples.size() == 5000);
      CHECK(error_against_chord(recording) < 1e-3);
    }
  }
}

TEST_CASE("uneven times are resampled") {
  double clock = 0;
  const std::vector<std::function<double(int)>> clocks{
      [](int n) { return n + 4e-6 * n * n; },
      [](int n) { return n + (n % 2) * 0.13; },
      [](int n) { return n + (n > 0) * 0.4 * scatter(n); },
      [](int n) { return n + std::floor(n / 30.0) + (n > 0) * 0.1 * scatter(n); },
      [](int n) { return n < 2500 ? 0.8 * n : n - 500; },
      [&](int n) { return clock += n > 0 ? 0.8 + 0.7 * scatter(n) : 0; }};
  for (std::size_t kind = 0; kind < clocks.size(); ++kind) {
    CAPTURE(kind);
    const Recording recording = read_bytes(table("t (ms),x\n", 5000, [&](int n) {
      const double time = clocks[kind](n);
      return fmt::format("{:.6f},{:.4f}", time, chord(time));
    }));
    CHECK(notes(recording) == Mentions{"resampled"});
    CHECK(error_against_chord(recording) < 0.01);
  }
}

TEST_CASE("a simulator's edges do not ring") {
  std::string text = "t (s),x\n";
  for (int edge = 0; edge < 40; ++edge) {
    for (double time = 0, step = 1e-5; time < 1; time += step, step = std::min(2 * step, 0.08)) {
      text += fmt::format("{:.9f},{}\n", edge + time, (edge % 2 == 0 ? 1 : -1) * (1 - 2 * std::exp(-100 * time)));
    }
  }
  const Recording recording = read_bytes(text);
  for (const double time : {0.2, 10.5, 20.9})
    CHECK(recording.samples.at(std::lround(time * recording.sample_rate)) == doctest::Approx(1));
}

TEST_CASE("even samples with late time stamps stay as they are") {
  for (const double lateness : {0.1, 0.4}) {
    const auto row = [&](int n) { return fmt::format("{:.4f},{}", n + lateness * scatter(n), chord(n)); };
    const Recording recording = read_bytes(table("t (ms),x\n", 1000, row));
    CHECK(recording.sample_rate == doctest::Approx(1000).epsilon(1e-3));
    CHECK(recording.samples.at(501) == chord(501));
  }
}

}  // namespace fftbook::testing
