/// @file
/// Finds the faults of a record that would give a wrong spectrum and no other sign.
#pragma once

#include <span>
#include <string>

namespace fftbook::ch20 {

struct Screening {
  std::string fault;  ///< The cause, as a clause. It is empty for a sound interferogram.
  int zpd = 0;        ///< Of a sound one.
};

/// Looks for samples that are not numbers, spikes, clipping, and any number of bursts but one. It runs on every
/// interferogram of a pipeline, so it reads most samples only once.
Screening screen(std::span<const double> samples);

}  // namespace fftbook::ch20
