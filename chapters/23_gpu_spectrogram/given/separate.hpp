/// @file
/// The kernels that a user of cuFFT writes, to put before and after it. The exercise is compared with these.
#pragma once

#include "23_gpu_spectrogram/given/shapes.hpp"

namespace fftbook::ch23 {

/// `cut` gets each frame of `n` samples under the window, end to end.
void cut_frames(const Frames& frames, int n, float* cut);

/// `power` gets the squared magnitude of each of `count` bins.
void take_powers(const float2* bins, std::int64_t count, float* power);

/// `density` gets `scale` times the one-sided power in each bin, summed over `count` frames of `n` samples.
void sum_powers(const float2* bins, std::int64_t count, int n, double scale, double* density);

}  // namespace fftbook::ch23
