/// @file
/// The device that this program's CUDA code runs on: a real GPU, or the emulator.
#pragma once

#include <cstddef>
#include <string>

#include "gpu/check.hpp"

namespace fftbook {

#ifdef FFTBOOK_EMULATED
inline constexpr bool is_emulated = true;
#else
/// Whether kernels run on the CPU, where they can be counted and cannot be timed.
inline constexpr bool is_emulated = false;
#endif

/// Starts the CUDA runtime, and returns how many seconds that took.
/// @throws Error if there is no usable GPU.
double start_device();

/// "NVIDIA H100 80GB HBM3", for example.
std::string device_name();

/// Waits for everything that has been launched.
/// @throws Error if any of it failed.
void finish();

std::size_t free_device_bytes();

/// The size of a batch that is timed. It is far more than any card's cache holds.
inline constexpr std::size_t full_batch_bytes = std::size_t{1} << 30;

/// How many transforms of `n` points fill `bytes`, or a quarter of the free device memory if that is less.
int batch_filling(std::size_t bytes, std::size_t n, std::size_t point_bytes = sizeof(float2));

}  // namespace fftbook
