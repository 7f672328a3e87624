/// @file
/// A recording's spectrogram and its power spectral density, as a program shows them.
#pragma once

#include "io/recording.hpp"
#include "report/report.hpp"

namespace fftbook {

void show_spectrogram(Report& report, const Recording& recording, const Heatmap& map);

/// `density` is from frames of `n` samples.
void show_density(Report& report, const Recording& recording, const std::vector<double>& density, std::size_t n);

}  // namespace fftbook
