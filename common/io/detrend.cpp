#include "io/detrend.hpp"

#include <cstddef>

namespace fftbook {
namespace {

/// Subtracts the multiple of `shape(u)` that fits best, where u is a sample's distance from the middle of the record.
template <class Shape>
void remove_shape(std::span<double> samples, Shape shape) {
  const double middle = (static_cast<double>(samples.size()) - 1) / 2;
  // The extra bits of long double absorb the rounding of a hundred million additions.
  long double overlap = 0;
  long double norm = 0;
  for (std::size_t n = 0; n < samples.size(); ++n) {
    const long double height = shape(static_cast<double>(n) - middle);
    overlap += height * samples[n];
    norm += height * height;
  }
  if (norm == 0) return;
  const auto weight = static_cast<double>(overlap / norm);
  for (std::size_t n = 0; n < samples.size(); ++n) samples[n] -= weight * shape(static_cast<double>(n) - middle);
}

}  // namespace

// On an even grid 1, u and u² − mean(u²) are orthogonal, so each is fitted alone. Fitting 1, n and n² together would
// mean solving equations whose coefficients span 32 orders of magnitude.
void detrend(std::span<double> samples, Detrend kind) {
  const auto count = static_cast<double>(samples.size());
  const double mean_square = (count * count - 1) / 12;
  if (kind >= Detrend::mean) remove_shape(samples, [](double) { return 1.0; });
  if (kind >= Detrend::linear) remove_shape(samples, [](double u) { return u; });
  if (kind >= Detrend::quadratic) remove_shape(samples, [&](double u) { return u * u - mean_square; });
}

}  // namespace fftbook
