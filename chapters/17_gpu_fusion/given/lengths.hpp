/// @file
/// The lengths that have a fused kernel. Each is compiled separately, and takes nvcc about a second.
#pragma once

#include "15_gpu_registers/given/block_layout.hpp"

namespace fftbook::ch17 {

using CircularLengths = Choices<8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192>;
using SegmentLengths = Choices<16, 256, 1024, 2048, 4096>;

/// A length between two powers of two pays only where it needs no more exchanges than the greater does.
using ChirpLengths = Choices<8, 32, 64, 128, 256, 288, 512, 576, 1024, 2048, 4096, 8192>;

/// E, the elements per thread. These kernels wait for arithmetic more than for memory, so at some lengths E is greater
/// than in chapter 15, to save an exchange.
constexpr int points_for(int n) {
  if (n == 288 || n == 576) return 24;
  return n == 256 ? 16 : n == 1024 || n == 8192 ? 32 : ch15::points_for(n);
}

/// The blocks that a multiprocessor should have room for. Left alone, the compiler keeps the first transform's twiddles
/// for the second, and in a long kernel takes so many registers that too few blocks are left to hide each other's
/// loads.
constexpr int least_blocks(int n) { return n == 4096 ? 3 : 2; }

}  // namespace fftbook::ch17
