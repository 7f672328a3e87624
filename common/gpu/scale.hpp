/// @file
/// An inverse transform is a forward one between two conjugations, and a division by N.
#pragma once

#include <cstdint>

#include "core/direction.hpp"
#include "gpu/complex.hpp"

namespace fftbook {

/// A factor for each part of a number. Call it like a function.
template <typename Point>
struct Scale {
  RealOf<Point> re = 1, im = 1;

  /// For each sample: nothing, or for an inverse, conjugation.
  static constexpr Scale before(Direction direction) {
    return direction == Direction::forward ? Scale{} : Scale{1, -1};
  }

  /// For each bin: nothing, or for an inverse, conjugation and division by `n`.
  static constexpr Scale after(Direction direction, std::int64_t n) {
    const RealOf<Point> share = 1 / static_cast<RealOf<Point>>(n);
    return direction == Direction::forward ? Scale{} : Scale{share, -share};
  }

  __device__ Point operator()(Point a) const { return {re * a.x, im * a.y}; }
};

}  // namespace fftbook
