/// @file
/// The lengths that have a kernel, and the arguments of the kernels.
#pragma once

#include <cstdint>

#include "16_gpu_large/given/passes.hpp"

namespace fftbook::ch23 {

/// M = N/2, for the real transforms that one block does.
using HalfLengths = Choices<2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384>;

/// E, for a real transform. Its bins do not start on a sector, so a warp should store at least 16 of them in one piece.
constexpr int points_for_half(int m) { return m == 64 ? 4 : ch15::points_for(m); }

/// The radices of a long real transform's last pass.
using LastRadices = Choices<8, 64, 256, 512, 1024>;

/// The lengths of a frame.
using FrameLengths = Choices<8, 64, 128, 256, 512, 1024, 2048, 4096>;

/// E, for a frame. These kernels wait for arithmetic more than for memory, so they save every exchange that they can.
constexpr int points_for_frame(int n) { return n == 1024 ? 32 : n >= 128 ? 16 : ch15::points_for(n); }

/// The blocks that a multiprocessor should have room for.
constexpr int least_blocks(int n) { return n == 4096 ? 3 : n == 1024 ? 3 : 6; }

/// A recording and its frames, on the device. Frame m starts at sample `first` + m·`hop`.
struct Frames {
  const float* samples;
  std::int64_t length;  ///< Samples before 0, and from this on, count as zero.
  const float* window;  ///< N weights.
  int hop;
  int first;           ///< Zero or less.
  std::int64_t count;  ///< Frames from this on count as all zeros.

  /// The FFTs that it takes to do all the frames, two at a time.
  [[nodiscard]] __host__ __device__ std::int64_t pairs() const { return (count + 1) / 2; }
};

}  // namespace fftbook::ch23
