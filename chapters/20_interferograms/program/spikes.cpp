#include "spikes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>
#include <vector>

#include "core/types.hpp"

namespace fftbook::ch20 {
namespace {

constexpr int segment_length = 128, band_bins = 16;
/// The first bins of the lowest and the highest quarter of the spectrum. Bins 0 and 1 hold the baseline.
constexpr int low_band = 2, high_band = segment_length / 2 + 1 - band_bins;

using Band = std::array<Complex, band_bins>;

struct SegmentTables {
  SegmentTables() {
    for (int i = 0; i < segment_length; ++i) {
      roots[i] = std::polar(1.0, -2 * std::numbers::pi * i / segment_length);
      hann[i] = (1 - roots[i].real()) / 2;
    }
  }
  std::array<Complex, segment_length> roots;
  std::array<double, segment_length> hann{};
};
const SegmentTables segment_tables;

/// What an error of 1 in the sample at `place` of a segment adds to a band.
Band band_of_error(int place, int first_bin) {
  Band band;
  for (int k = 0; k < band_bins; ++k)
    band[k] = segment_tables.hann[place] * segment_tables.roots[(first_bin + k) * place % segment_length];
  return band;
}

double dot(const Band& a, const Band& b) {
  double sum = 0;
  for (int k = 0; k < band_bins; ++k) sum += a[k].real() * b[k].real() + a[k].imag() * b[k].imag();
  return sum;
}

/// Whether errors whose fit has that `energy` account for the band, but for the energy of its `noise`. Nothing else
/// fits this closely: the tail of a real band slopes.
bool explains(double energy, const Band& band, double noise) {
  const double whole = dot(band, band);
  return whole - energy < 0.001 * whole + std::min(3 * noise, 0.1 * whole);
}

/// The samples around one place, under a Hann window.
class Segment {
 public:
  Segment(std::span<const double> samples, double mean, int middle)
      : start(middle - segment_length / 2), is_whole(start >= 0 && start + segment_length <= std::ssize(samples)) {
    for (int i = 0; i < segment_length && is_whole; ++i)
      values_[i] = (samples[start + i] - mean) * segment_tables.hann[i];
  }

  /// The lesser of the spectrum's sizes at 0 and at the Nyquist wavenumber.
  [[nodiscard]] double darker_end() const {
    double even = 0, odd = 0;
    for (int i = 0; i < segment_length; i += 2) {
      even += values_[i];
      odd += values_[i + 1];
    }
    return std::min(std::abs(even + odd), std::abs(even - odd));
  }

  [[nodiscard]] Band band(int first_bin) const {
    Band bins{};
    for (int i = 0; i < segment_length; ++i) {
      for (int k = 0; k < band_bins; ++k)
        bins[k] += values_[i] * segment_tables.roots[(first_bin + k) * i % segment_length];
    }
    return bins;
  }

  const int start;
  const bool is_whole;

 private:
  std::array<double, segment_length> values_{};
};

/// The energy of a band at the end of the record that is farther from `middle`.
double noise_in(std::span<const double> samples, double mean, int middle, int first_bin) {
  const int n = static_cast<int>(samples.size());
  const Band band =
      Segment(samples, mean, 2 * middle > n ? segment_length / 2 : n - segment_length / 2).band(first_bin);
  return dot(band, band);
}

}  // namespace

double ringing_around(std::span<const double> samples, int place, int reach) {
  constexpr int widest_spike = 8;
  const int from = std::max(0, place - reach), to = std::min<int>(std::ssize(samples) - 1, place + reach);
  // Most places are seen to ring from a few samples at the two ends, which saves finding the median.
  const auto [low, high] = std::minmax({samples[from], samples[from + 1], samples[to - 1], samples[to]});
  const bool is_inside = place - from == reach && to - place == reach;
  if (is_inside && 2 * (high - low) > std::abs(samples[place] - (low + high) / 2)) return 1;

  const int count = to - from + 1;
  std::vector<double> near(samples.begin() + from, samples.begin() + to + 1);
  std::nth_element(near.begin(), near.begin() + count / 2, near.end());
  const auto stray = [&](int i) { return std::abs(samples[i] - near[count / 2]); };

  int first = place, last = place;
  while (first > from && 2 * stray(first - 1) > stray(place)) --first;
  while (last < to && 2 * stray(last + 1) > stray(place)) ++last;
  if (last - first >= widest_spike || stray(place) == 0) return 1;
  double greatest = 0;
  for (int i = from; i <= to; ++i) {
    if (i < first || i > last) greatest = std::max(greatest, stray(i));
    if (stray(i) > 1.1 * stray(place)) return 1;  // This is only the flank of something greater.
  }
  return greatest / stray(place);
}

std::optional<int> wrong_sample_near(std::span<const double> samples, double mean, int middle, double least) {
  const Segment segment(samples, mean, middle);
  // A band with a flat top fits an error too, but it leaves at least one end of the spectrum dark.
  const double darker_end = segment.darker_end();
  if (darker_end < 0.45 * least) return std::nullopt;
  for (const int first_bin : {high_band, low_band}) {
    const Band band = segment.band(first_bin);
    if (dot(band, band) < band_bins * least * least / 4) continue;
    const double noise = noise_in(samples, mean, middle, first_bin);
    if (darker_end * darker_end < noise / 2) continue;
    for (int place = segment_length / 4; place <= 3 * segment_length / 4; ++place) {
      const Band unit = band_of_error(place, first_bin);
      const double match = dot(band, unit), error = match / dot(unit, unit);
      if (std::abs(error) < least || std::abs(error) > 8 * darker_end) continue;
      // The faint tail of a band adds a little to the top of the burst. Noise could hide its slope.
      const double share = error / (samples[segment.start + place] - mean);
      if (explains(error * match, band, share > 0 && share < 0.2 ? 0 : noise)) return segment.start + place;
    }
  }
  return std::nullopt;
}

bool are_cut_off(std::span<const double> samples, double mean, int first, int second, double least) {
  const Segment segment(samples, mean, (first + second) / 2);
  if (!segment.is_whole || second - first > segment_length / 2) return false;
  const double inwards = samples[first] > mean ? -1 : 1;
  return std::ranges::any_of(std::array{high_band, low_band}, [&](int first_bin) {
    // Least squares for the two errors.
    const Band band = segment.band(first_bin), a = band_of_error(first - segment.start, first_bin),
               b = band_of_error(second - segment.start, first_bin);
    const double determinant = dot(a, a) * dot(b, b) - dot(a, b) * dot(a, b);
    const double error_a = (dot(band, a) * dot(b, b) - dot(band, b) * dot(a, b)) / determinant;
    const double error_b = (dot(band, b) * dot(a, a) - dot(band, a) * dot(a, b)) / determinant;
    const auto [lesser, greater] = std::minmax({inwards * error_a, inwards * error_b});
    return explains(error_a * dot(band, a) + error_b * dot(band, b), band, noise_in(samples, mean, first, first_bin)) &&
           lesser > -least / 4 && greater >= least;
  });
}

}  // namespace fftbook::ch20
