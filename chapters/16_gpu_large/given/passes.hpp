/// @file
/// A pass over global memory, and the block that does one tile of it.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "15_gpu_registers/given/block_layout.hpp"

namespace fftbook::ch16 {

/// One launch, which merges transforms of length `l`, `radix` at a time. All three are powers of two.
struct Pass {
  int l;
  int radix;
  int width;  ///< How many neighbouring butterflies a block does. At most n / `radix`.

  bool operator==(const Pass& other) const = default;
};

/// A factorisation: the passes of a whole transform, in order. With no pass, chapter 15 does the transform in one
/// block. With one pass, a cluster does it.
using Recipe = std::vector<Pass>;

/// "1024 (width 8) × 512 (width 16)".
inline std::string to_string(const Recipe& recipe) {
  if (recipe.size() <= 1) return recipe.empty() ? "one block" : "one cluster";
  std::string text;
  for (const Pass& pass : recipe) {
    text += (text.empty() ? "" : " × ") + std::to_string(pass.radix) + " (width " + std::to_string(pass.width) + ")";
  }
  return text;
}

/// The radices that have a kernel.
using Radices = Choices<4, 8, 32, 64, 128, 256, 512, 1024, 2048, 4096>;

/// The lengths that a cluster of 4 to 16 blocks can hold. given/cluster.cuh has their kernel.
template <typename Point>
using ClusterLengths =
    std::conditional_t<sizeof(Point) == 8, Choices<1 << 15, 1 << 16, 1 << 17>, Choices<1 << 14, 1 << 15, 1 << 16>>;

/// E, for a butterfly of that radix. A block has many columns, so each column needs only a few threads.
template <typename Point>
constexpr int points_for(int radix) {
  return radix <= 8 ? 2 : radix <= 64 ? 8 : sizeof(Point) == 8 && (radix == 512 || radix == 1024) ? 32 : 16;
}

/// The most threads in a block whose threads hold `points` each. The registers of a multiprocessor allow no more.
template <typename Point>
constexpr int most_threads(int points) {
  return points * sizeof(Point) <= 128 ? 1024 : 512;
}

/// The elements from one column's shared memory to the next's. A warp spans a few rows of `width` columns, and this
/// padding puts each column's rows in other banks than its neighbour's.
template <typename Point>
constexpr unsigned pitch(int radix, unsigned width) {
  constexpr unsigned row = ch15::bank_row<Point>;
  return (ch15::shared_elements_for(radix) + row - 1) / row * row + (width < row ? row / width : 1);
}

/// The block that does a tile: one FFT for each column.
template <typename Point>
struct Block {
  explicit Block(Pass pass)
      : threads(pass.width, pass.radix / points_for<Point>(pass.radix)),
        shared_bytes(sizeof(Point) * pass.width * pitch<Point>(pass.radix, pass.width)),
        most_threads(ch16::most_threads<Point>(points_for<Point>(pass.radix))) {}

  dim3 threads;  ///< x counts the columns, so that a warp's neighbouring threads are at neighbouring addresses.
  std::size_t shared_bytes;
  int most_threads;

  [[nodiscard]] int size() const { return static_cast<int>(threads.x * threads.y); }

  [[nodiscard]] bool fits(const CardLimits& card) const {
    return size() <= std::min(card.threads, most_threads) && shared_bytes <= card.shared_bytes;
  }
};

}  // namespace fftbook::ch16
