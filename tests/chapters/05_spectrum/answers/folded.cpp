// The window is a squared sine, the two halves of the spectrum are folded together, and the peaks are kept in order.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "04_danielson_lanczos/danielson_lanczos.hpp"
#include "spectrum.hpp"

namespace fftbook::ch05 {
namespace {

std::size_t padded_length(std::size_t samples) {
  std::size_t n = 1;
  while (n < samples) n *= 2;
  return n;
}

}  // namespace

std::vector<Complex> pad(std::span<const double> samples) {
  std::vector<Complex> result(padded_length(samples.size()));
  std::ranges::copy(samples, result.begin());
  return result;
}

std::vector<double> hann_window(std::size_t length) {
  std::vector<double> weights(length);
  for (std::size_t j = 0; j < length; ++j) weights[j] = std::pow(std::sin(std::numbers::pi * j / length), 2);
  return weights;
}

std::vector<double> amplitudes(std::span<const double> samples, std::span<const double> window) {
  std::vector<double> weighted(samples.size());
  double gain = 0;
  for (std::size_t j = 0; j < samples.size(); ++j) {
    weighted[j] = samples[j] * window[j];
    gain += window[j];
  }
  std::vector<Complex> bins = pad(weighted);
  ch04::fft(bins, Direction::forward);
  const std::size_t n = bins.size();
  std::vector<double> folded(n / 2 + 1);
  for (std::size_t k = 0; k < n; ++k) folded[std::min(k, n - k)] += std::hypot(bins[k].real(), bins[k].imag()) / gain;
  return folded;
}

double frequency_of(double bin, std::size_t samples, double rate) {
  return bin * rate / static_cast<double>(padded_length(samples));
}

std::vector<Peak> find_peaks(std::span<const double> spectrum, std::size_t count) {
  std::vector<Peak> best;
  for (std::size_t k = spectrum.size() - 2; k > 0; --k) {
    if (spectrum[k] <= spectrum[k - 1] || spectrum[k] < spectrum[k + 1]) continue;
    // The parabola a·x² + b·x + spectrum[k].
    const double a = ((spectrum[k + 1] - spectrum[k]) + (spectrum[k - 1] - spectrum[k])) / 2;
    const double b = (spectrum[k + 1] - spectrum[k - 1]) / 2;
    const Peak peak{static_cast<double>(k) - b / (2 * a), spectrum[k] - b * b / (4 * a)};
    best.insert(std::ranges::find_if(best, [&](Peak other) { return other.amplitude < peak.amplitude; }), peak);
    if (best.size() > count) best.pop_back();
  }
  return best;
}

}  // namespace fftbook::ch05
