#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "figure.hpp"
#include "reference/reference.hpp"
#include "report/chart.hpp"

namespace fftbook::figures {
namespace {

/// The amplitudes of a loud tone between two bins and of one that is 500 times fainter.
Series two_tones(const std::string& name, bool hann) {
  constexpr std::size_t n = 128;
  Signal samples(n);
  double weights = 0;
  for (std::size_t j = 0; j < n; ++j) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(j) / n;
    const double weight = hann ? 0.5 - 0.5 * std::cos(angle) : 1;
    samples[j] = weight * (std::cos(20.5 * angle) + 0.002 * std::cos(36 * angle));
    weights += weight;
  }
  const Signal bins = reference_transform(samples);
  Series series{name};
  for (std::size_t k = 1; k <= 50; ++k) series.add(static_cast<double>(k), 2 * std::abs(bins[k]) / weights);
  return series;
}

std::string leakage() {
  return render_charts({{"A tone of amplitude 1 at bin 20.5, and one of 0.002 at bin 36",
                         "bin",
                         "amplitude",
                         Chart::Scale::linear,
                         Chart::Scale::log10,
                         {two_tones("no window", false), two_tones("Hann window", true)}}},
                       "svg");
}

std::string parabola() {
  constexpr double a = 1, b = 4, c = 3;
  const auto height = [](double t) { return b + (c - a) / 2 * t - (2 * b - a - c) / 2 * t * t; };
  const auto at = [](double t, double y) { return Point{280 + 150 * t, 235 - 45 * y}; };
  Canvas canvas(580, 280);
  canvas.line(at(-1.5, 0), at(1.7, 0), grey);
  for (int i = -23; i < 31; ++i) {
    canvas.line(at(i / 20.0, height(i / 20.0)), at((i + 1) / 20.0, height((i + 1) / 20.0)), orange, 1.8);
  }
  for (const int t : {-1, 0, 1}) {
    const Point tip = at(t, height(t));
    canvas.line(at(t, 0), tip, blue, 2);
    canvas.circle(tip, 5, blue);
    canvas.text({tip.x + (t == 1 ? 32 : -32), tip.y - 10}, fmt::format("{} = {}", "abc"[t + 1], height(t)), blue);
    canvas.text(at(t, -0.45), fmt::format("bin {}", t + 2));
  }
  constexpr double p = (c - a) / (2 * (2 * b - a - c));
  canvas.line(at(p, 0), at(p, height(p)), orange, 1.2, true);
  canvas.circle(at(p, height(p)), 5, orange);
  canvas.text(at(p, height(p) + 0.5), fmt::format("{} at bin {}", height(p), 2 + p), orange, 14, "start");
  return canvas.svg();
}

const Figure windows("05_spectrum", "05_leakage", leakage);
const Figure top("05_spectrum", "05_parabola", parabola);

}  // namespace
}  // namespace fftbook::figures
