/// @file
/// The two kernels, put to work on a recording of any length, a piece at a time.
#pragma once

#include "gpu_spectrogram.hpp"
#include "io/recording.hpp"
#include "report/report.hpp"

namespace fftbook::ch23 {

struct Analysis {
  Heatmap spectrogram;
  std::vector<double> density;
};

/// It works on the recording less its mean, under Hann's window, and validates a few frames of the first piece.
/// @throws Error if the frame or the hop is not allowed, or the recording is shorter than a frame.
Analysis analyse(Report& report, const Recording& recording, std::size_t n, std::size_t hop,
                 std::optional<double> max_frequency);

}  // namespace fftbook::ch23
