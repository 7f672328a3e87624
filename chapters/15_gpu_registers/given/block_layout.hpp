/// @file
/// The lengths that have a kernel, and how each one's FFTs are laid out over a block's threads and shared memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>

#include "core/dispatch.hpp"
#include "gpu/limits.hpp"

namespace fftbook::ch15 {

/// Each length is compiled separately. Any other for which points_for() is not 0 may be added.
using KernelLengths =
    Choices<2, 4, 8, 12, 16, 32, 64, 100, 128, 256, 360, 512, 729, 1000, 1024, 2048, 4096, 8192, 16384>;

/// The largest transform that has a kernel. Twice this is more than any card's shared memory.
inline constexpr std::size_t most_bytes = 128 << 10;

/// E, the elements per thread. It divides `n`, and has each of its prime factors, so that every radix divides E.
/// More elements mean fewer exchanges, and fewer threads to hide the wait for memory. The powers of two are measured.
constexpr int points_for(int n) {
  if ((n & (n - 1)) == 0) return n <= 8 ? 2 : n <= 32 ? 4 : n <= 512 ? 8 : n <= 8192 ? 16 : 32;
  int best = 0;
  for (int points = 2; points <= 32 && (best == 0 || points <= 16); ++points) {
    int rest = n;
    while (std::gcd(rest, points) > 1) rest /= std::gcd(rest, points);
    if (n % points == 0 && rest == 1) best = points;
  }
  return best;
}

/// The elements that the 32 banks of shared memory can deliver at once.
template <typename Point>
inline constexpr unsigned bank_row = 128 / sizeof(Point);

/// The elements of shared memory that a transform needs. At most an eighth is added as padding.
constexpr int shared_elements_for(int n) { return n + n / 8; }

/// How one block is divided among FFTs of length `n`.
template <typename Point>
struct BlockLayout {
  constexpr explicit BlockLayout(int n) : BlockLayout(n, points_for(n)) {}
  constexpr BlockLayout(int n, int elements)
      : elements_per_thread(elements),
        threads_per_fft(n / elements),
        ffts_per_block(std::max(1, 128 / threads_per_fft)),
        shared_elements_per_fft(shared_elements_for(n)) {}

  int elements_per_thread;      ///< E
  int threads_per_fft;          ///< T, the block's x axis.
  int ffts_per_block;           ///< The block's y axis: enough for about four warps.
  int shared_elements_per_fft;  ///< With the padding.

  [[nodiscard]] constexpr int threads() const { return threads_per_fft * ffts_per_block; }
  [[nodiscard]] constexpr std::size_t shared_bytes() const {
    return sizeof(Point) * shared_elements_per_fft * ffts_per_block;
  }
  [[nodiscard]] bool fits(const CardLimits& card) const {
    return shared_bytes() <= card.shared_bytes && threads() <= card.threads;
  }
};

/// Whether `n` has a kernel, and this card has room for a block of it.
template <typename Point>
bool fits(std::size_t n) {
  return KernelLengths::has(n) && n * sizeof(Point) <= most_bytes &&
         BlockLayout<Point>(static_cast<int>(n)).fits(card_limits());
}

}  // namespace fftbook::ch15
