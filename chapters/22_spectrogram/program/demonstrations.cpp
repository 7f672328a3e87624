#include "program/demonstrations.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "given/scene.hpp"
#include "given/windows.hpp"
#include "io/recording.hpp"
#include "reference/reference.hpp"
#include "spectrogram.hpp"

namespace fftbook::ch22 {
namespace {

struct Transformed {
  Transformed(std::span<const double> samples, std::size_t n, std::size_t hop)
      : framing{make_window("hann", n), hop},
        fft(n, FFTW_ESTIMATE),
        spectra(frame_count(samples.size(), framing) * framing.bins(), poison) {
    stft(samples, framing, fft, spectra);
  }

  /// The greatest |X|² of any frame of the made-up sound, within 100 Hz of `hertz`.
  [[nodiscard]] double highest_near(double hertz) const {
    double highest = 0;
    for (std::size_t i = 0; i < spectra.size(); ++i) {
      const double frequency =
          static_cast<double>(i % framing.bins()) * scene::rate / static_cast<double>(framing.size());
      if (std::abs(frequency - hertz) <= 100) highest = std::max(highest, std::norm(spectra[i]));
    }
    return highest;
  }

  Framing framing;
  ch21::RealTransform fft;
  Signal spectra;
};

long decibels(double power_ratio) { return std::lround(10 * std::log10(power_ratio)); }

}  // namespace

void validate_steps(Report& report, std::size_t seed) {
  constexpr std::size_t n = 16, hop = 4;
  const std::vector<double> samples = random_samples(99, seed);
  Transformed example(samples, n, hop);
  const std::vector<double>& window = example.framing.window;
  std::vector<double> back(samples.size());
  istft(example.spectra, example.framing, example.fft, back);
  report.validate("The round trip", relative_error(to_signal(back), to_signal(samples)));

  std::vector<double> first(n);
  for (std::size_t j = 0; j < n; ++j) first[j] = window[j] * samples[j];
  const Signal bins = reference_transform(to_signal(first));
  report.validate("The short-time transform",
                  relative_error(std::span(example.spectra).subspan((n / hop - 1) * (n / 2 + 1), n / 2 + 1),
                                 std::span(bins).first(n / 2 + 1)));

  const std::vector<double> density = welch(std::span(samples).first(n), example.framing, example.fft, n);
  const double power = std::inner_product(first.begin(), first.end(), first.begin(), 0.0) /
                       std::inner_product(window.begin(), window.end(), window.begin(), 0.0);
  report.validate("Welch's estimate", std::abs(std::accumulate(density.begin(), density.end(), 0.0) / power - 1));

  back.clear();
  const auto keep = [&](std::span<const double> done) { back.insert(back.end(), done.begin(), done.end()); };
  stream(
      reader_of(samples), example.framing, example.fft, [](std::span<Complex>) {}, keep);
  report.validate("The stream", relative_error(to_signal(back), to_signal(samples)));
}

void show_example(Report& report) {
  const std::vector<double> samples{4, 2, 6, 8, 2, 6};
  const Transformed example(samples, 4, 2);
  Table table{"example",
              {{"m", "m"}, {"frame", "under the window"}, {"bin_0", "X[0]"}, {"bin_1", "X[1]"}, {"bin_2", "X[2]"}}};
  for (std::size_t m = 0; m < frame_count(samples.size(), example.framing); ++m) {
    std::vector<double> frame(4);
    cut_frame(samples, example.framing, m, frame);
    table.add({m, fmt::format("{:.3g}", fmt::join(frame, ", ")), example.spectra[3 * m], example.spectra[3 * m + 1],
               example.spectra[3 * m + 2]});
  }
  report.heading("x = 4, 2, 6, 8, 2, 6, with N = 4, H = 2 and a Hann window");
  report.table(table);
}

void show_trade(Report& report, std::size_t seed) {
  const std::vector<double> samples = scene::with_hiss(seed);
  Table table{"trade",
              {{"n", "N"},
               {"seconds", "a frame lasts", Show::seconds},
               {"bin_width", "a bin is (Hz)", Show::rounded},
               {"pluck", "pluck above the hiss (dB)"},
               {"dip", "dip between the tones (dB)"}}};
  for (std::size_t n = 256; n <= scene::length; n *= 4) {
    Transformed example(samples, n, n / 4);
    const double bin_width = scene::rate / static_cast<double>(n);
    const std::vector<double> density = welch(samples, example.framing, example.fft, scene::rate);
    const auto at = [&](double hertz) { return density.at(std::lround(hertz / bin_width)); };
    table.add({n, 1 / bin_width, bin_width,
               decibels(example.highest_near(scene::pluck_pitch) / example.highest_near(3000)),
               std::max(0L, decibels(at(scene::lower_tone) / at((scene::lower_tone + scene::upper_tone) / 2)))});
  }
  report.heading("Time against frequency");
  report.table(table);
  report.say("The pluck is set against the highest peak that the hiss alone makes. Near 0 dB, it cannot be seen.");
}

}  // namespace fftbook::ch22
