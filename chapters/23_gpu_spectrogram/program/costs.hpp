/// @file
/// What the exercise's kernels cost beside cuFFT: in time on a GPU, and in bytes in the emulator.
#pragma once

#include "report/report.hpp"

namespace fftbook::ch23 {

void compare_real_transforms(Report& report, std::size_t longest, std::size_t seed);
void compare_spectrograms(Report& report, std::size_t seed);

}  // namespace fftbook::ch23
