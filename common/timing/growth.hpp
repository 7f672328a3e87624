/// @file
/// How fast a cost grows.
#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

namespace fftbook {

/// The p for which cost ≈ c·Nᵖ fits best: the slope of a least-squares line on logarithmic axes.
inline double growth_exponent(const std::vector<double>& lengths, const std::vector<double>& costs) {
  const auto count = static_cast<double>(lengths.size());
  double mean = 0;
  for (const double n : lengths) mean += std::log(n) / count;
  double rise = 0;
  double run = 0;
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    const double offset = std::log(lengths[i]) - mean;
    rise += offset * std::log(costs[i]);
    run += offset * offset;
  }
  return rise / run;
}

}  // namespace fftbook
