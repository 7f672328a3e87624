/// @file
/// Restores the samples that a record lacks, by linear prediction.
///
/// A straight line between two samples is far off for any tone that has only a few samples in a period. But a sum of
/// tones obeys a recurrence: each sample is a fixed combination of those before it. So we fit that recurrence, choose
/// the unknown samples that obey it best, and repeat (Janssen, Veldhuis and Vries, 1986).
#pragma once

#include <span>
#include <vector>

namespace fftbook::signals {

/// The longest gap, in steps, that a predictor reaches across.
inline constexpr std::size_t predictor_order = 32;

struct Sample {
  double place;  ///< On an even grid, in steps from its start.
  double value;
};

enum class Method {
  fill,  ///< The samples are on the grid and stand as they are. Only the places between them are predicted.
  fit,   ///< All places are chosen so that the band-limited curve through them passes through the samples.
  lines  ///< Straight lines between the samples, which is right for a signal that has a sample at each corner.
};

/// The signal at places 0 to `count` − 1, from samples in order.
std::vector<double> resample(std::span<const Sample> samples, std::size_t count, Method method);

/// Replaces each NaN, and returns the length of the longest gap.
std::size_t fill_gaps(std::vector<double>& values);

/// The share of the signal's power that its last few samples do not predict. Samples at the wrong times raise it.
double prediction_error(std::span<const double> values);

}  // namespace fftbook::signals
