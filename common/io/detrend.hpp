/// @file
/// Removes the slow drift that would otherwise swamp the low end of a spectrum.
#pragma once

#include <span>

namespace fftbook {

/// The polynomial to remove: nothing, or one of degree 0, 1 or 2.
enum class Detrend { none, mean, linear, quadratic };

/// Subtracts the least-squares polynomial from evenly spaced samples.
void detrend(std::span<double> samples, Detrend kind);

}  // namespace fftbook
