#include "program/paper_signal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "core/error.hpp"
#include "reference/reference.hpp"
#include "spectrum.hpp"

namespace fftbook::ch05 {
namespace {

using std::numbers::pi;

constexpr double low_tone = 50;
constexpr double high_tone = 110;

/// What amplitudes() should return with the Hann window, whose weights add up to L/2.
Signal expected_amplitudes(const std::vector<double>& samples) {
  const auto length = static_cast<double>(samples.size());
  Signal data(std::bit_ceil(samples.size()));
  for (std::size_t j = 0; j < samples.size(); ++j) {
    data[j] = samples[j] * std::pow(std::sin(pi * static_cast<double>(j) / length), 2);
  }
  Signal bins = reference_transform(data);
  bins.resize(data.size() / 2 + 1);
  for (Complex& bin : bins) bin = 4 * std::abs(bin) / length;
  bins.front() /= 2;
  bins.back() /= 2;
  return bins;
}

}  // namespace

Recording paper_signal(std::size_t seed, std::optional<double> rate) {
  Recording recording{.sample_rate = rate.value_or(1000), .unit = "Hz", .time_unit = "s", .name = "Two sines in noise"};
  if (recording.sample_rate < 10 || recording.sample_rate > 1e6) {
    throw Error(fmt::format("with no file, --rate must be from 10 to 1000000, not {}", recording.sample_rate));
  }
  const Signal noise = random_signal(static_cast<std::size_t>(1.5 * recording.sample_rate), seed);
  for (std::size_t j = 0; j < noise.size(); ++j) {
    const double t = static_cast<double>(j) / recording.sample_rate;
    recording.samples.push_back(std::sin(2 * pi * low_tone * t) + std::sin(2 * pi * high_tone * t) +
                                2 * noise[j].real());
  }
  recording.notes = {fmt::format("signal: sin(100πt) + sin(220πt) + noise between −2 and 2 (seed {})", seed),
                     fmt::format("sample rate: {:.7g} Hz", recording.sample_rate)};
  if (recording.sample_rate <= 2 * high_tone) {
    recording.warnings.emplace_back(
        "a tone that is not below half the sample rate shows at a false frequency, an alias");
  }
  return recording;
}

void validate_on_paper_signal(Report& report, std::size_t seed) {
  const Recording signal = paper_signal(seed);
  const std::size_t length = signal.samples.size();
  const std::vector<double> window = hann_window(length);
  if (window.size() != length) {
    throw WrongResult{fmt::format("hann_window({}) returns {} weights.", length, window.size())};
  }
  const std::vector<double> spectrum = amplitudes(signal.samples, window);
  report.validate("The spectrum of the test signal",
                  relative_error(to_signal(spectrum), expected_amplitudes(signal.samples)));

  // The noise moves a peak by about 0.03 Hz and changes its height by about 0.05, so no seed comes near these margins.
  const std::vector<Peak> peaks = find_peaks(spectrum, 2);
  for (const double tone : {low_tone, high_tone}) {
    const auto is_tone = [&](const Peak& peak) {
      return std::abs(frequency_of(peak.bin, length, signal.sample_rate) - tone) < 0.4 &&
             std::abs(peak.amplitude - 1) < 0.5;
    };
    if (std::none_of(peaks.begin(), peaks.end(), is_tone)) {
      throw WrongResult{fmt::format(
          "The test signal has a tone of amplitude 1 at {} Hz, and it is not one of the two highest peaks found.",
          tone)};
    }
  }
}

}  // namespace fftbook::ch05
