/// @file
/// The code that launches the exercise's kernels, and the kernels that they are compared with.
/// The build compiles this after the exercise, in the same translation unit.
#pragma once

#include "23_gpu_spectrogram/given/real_fft.cuh"
#include "23_gpu_spectrogram/given/separate.cuh"
#include "23_gpu_spectrogram/given/spectra.cuh"
