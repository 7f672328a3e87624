/// @file
/// How well repeated measurements pin a value down.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace fftbook {

/// The median of some samples, and an interval that holds the median of what they were drawn from.
struct Range {
  double low = 0;
  double median = 0;
  double high = 0;
  std::size_t samples = 0;
};

/// The interval is the sign test's, at 99%, which assumes nothing about the shape of the noise. With fewer than twelve
/// samples it runs from the least to the greatest. There must be at least one.
inline Range range_of(std::vector<double> samples) {
  std::ranges::sort(samples);
  const std::size_t n = samples.size();
  // Leave k out at each end, as long as the chance that at most k fall on one side of the median is under 0.5%.
  std::size_t left_out = 0;
  double exactly = std::pow(0.5, n), at_most = exactly;
  for (std::size_t k = 1; 2 * k < n; ++k) {
    exactly *= static_cast<double>(n - k + 1) / static_cast<double>(k);
    at_most += exactly;
    if (at_most < 0.005) left_out = k;
  }
  return {samples[left_out], samples[n / 2], samples[n - 1 - left_out], n};
}

}  // namespace fftbook
