/// @file
/// Tells a bad sample from a sample of a burst, which may be just as large and almost as narrow.
#pragma once

#include <optional>
#include <span>

namespace fftbook::ch20 {

/// How far the samples within `reach` of `place` stray from their level, as a share of how far that one does. The few
/// that stray with it, in one unbroken run, are left out. A burst rings on, and a spike does not.
double ringing_around(std::span<const double> samples, int place, int reach);

/// A sample near `middle` that is wrong by at least `least`, even if it lies within a burst.
///
/// A spectrometer is blind to part of the band that it samples. The error of one sample has a flat spectrum, so it
/// shows there by itself, and its phase tells which sample it is.
std::optional<int> wrong_sample_near(std::span<const double> samples, double mean, int middle, double least);

/// Whether the same test shows that the samples at `first` and `second` should both lie further from the mean.
bool are_cut_off(std::span<const double> samples, double mean, int first, int second, double least);

}  // namespace fftbook::ch20
