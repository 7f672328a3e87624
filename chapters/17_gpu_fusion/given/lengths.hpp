/// @file
/// The lengths that have a fused kernel. Each is compiled apart, and takes nvcc about a second.
#pragma once

#include "15_gpu_registers/given/teams.hpp"

namespace fftbook::ch17 {

using CircularLengths = Choices<8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192>;
using SegmentLengths = Choices<16, 256, 1024, 2048, 4096>;

/// A length between two powers of two pays only where it needs no more exchanges than the greater does.
using ChirpLengths = Choices<8, 32, 64, 128, 256, 288, 512, 576, 1024, 2048, 4096, 8192>;

/// E. These kernels wait for arithmetic more than for memory, so they take fewer exchanges over more threads.
constexpr int points_for(int n) { return n == 288 || n == 576 ? 24 : n == 256 ? 16 : ch15::points_for(n); }

}  // namespace fftbook::ch17
