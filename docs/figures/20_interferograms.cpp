#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "figure.hpp"
#include "reference/reference.hpp"

namespace fftbook::figures {
namespace {

/// `values` across 560 points, with 0 at `level` and their greatest `height` above it.
void draw_curve(Canvas& canvas, const std::vector<double>& values, double level, double height,
                const std::string& colour) {
  const double scale = height / std::ranges::max(values), step = 560.0 / static_cast<double>(values.size() - 1);
  for (std::size_t i = 0; i + 1 < values.size(); ++i) {
    const double x = 140 + step * static_cast<double>(i);
    canvas.line({x, level - scale * values[i]}, {x + step, level - scale * values[i + 1]}, colour);
  }
}

std::string recipe() {
  constexpr int n = 200, zpd = 90, half_width = 84, size = 256;
  std::vector<double> samples(n), window(n), padded(size), spectrum;
  for (int i = 0; i < n; ++i) {
    const double d = i - zpd, turn = 2 * std::numbers::pi * d;
    // A broad band, and one narrow line on it.
    samples[i] = std::exp(-d * d / 30) * std::cos(0.13 * turn) + 0.07 * std::cos(0.16 * turn);
    if (std::abs(d) > half_width) continue;
    window[i] = 0.5 + 0.5 * std::cos(turn / 2 / half_width);
    padded[(i - zpd + size) % size] = samples[i] * window[i];
  }
  for (const Complex bin : reference_transform(to_signal(padded))) spectrum.push_back(bin.real());
  spectrum.resize(size / 2 + 1);

  Canvas canvas(720, 430);
  canvas.text({125, 90}, "interferogram", ink, 14, "end");
  draw_curve(canvas, window, 90, 64, orange);
  draw_curve(canvas, samples, 90, 60, blue);
  canvas.text({140 + 560.0 * zpd / (n - 1), 14}, "ZPD");
  canvas.text({540, 40}, "window", orange);
  canvas.text({125, 225}, "the row that", ink, 14, "end");
  canvas.text({125, 243}, "is transformed", ink, 14, "end");
  draw_curve(canvas, padded, 230, 60, blue);
  canvas.text({240, 200}, "after the ZPD");
  canvas.text({420, 212}, "zeros");
  canvas.text({600, 200}, "before it");
  canvas.text({125, 380}, "spectrum", ink, 14, "end");
  draw_curve(canvas, spectrum, 395, 90, green);
  canvas.text({140, 412}, "0");
  canvas.text({420, 412}, "wavenumber");
  canvas.text({705, 412}, "Nyquist", ink, 14, "end");
  return canvas.svg();
}

/// Four batches, each of which starts `apart` after the one before.
void draw_schedule(Canvas& canvas, double top, const std::string& title, double apart) {
  const std::pair<const char*, double> stages[] = {
      {"read", 44}, {"copy in", 30}, {"kernels", 18}, {"copy out", 18}, {"write", 32}};
  const std::string colours[] = {sky, yellow, "#6cc9ac", "#e3b3cd"};
  canvas.text({120, top}, title, ink, 14, "start");
  double start = 120;
  for (const auto& [name, length] : stages) {
    top += 24;
    canvas.text({108, top}, name, ink, 13, "end");
    canvas.line({120, top}, {700, top}, pale);
    for (int batch = 0; batch < 4; ++batch) {
      canvas.box({start + apart * batch, top - 9}, length - 1, 18, colours[batch]);
      canvas.text({start + apart * batch + length / 2, top}, fmt::format("{}", batch), ink, 12);
    }
    start += length;
  }
}

std::string timeline() {
  Canvas canvas(720, 370);
  draw_schedule(canvas, 20, "Four batches, one thing after another", 44 + 30 + 18 + 18 + 32);
  draw_schedule(canvas, 190, "The same in a pipeline, at the pace of its slowest stage", 44);
  canvas.arrow({120, 342}, {700, 342}, grey);
  canvas.text({410, 357}, "time", grey, 13);
  return canvas.svg();
}

const Figure of_recipe("20_interferograms", "20_recipe", recipe);
const Figure of_timeline("20_interferograms", "20_timeline", timeline);

}  // namespace
}  // namespace fftbook::figures
