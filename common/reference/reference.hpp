/// @file
/// The right answers, from FFTW in long double.
#pragma once

#include <cstddef>
#include <vector>

#include "reference/signal.hpp"

namespace fftbook {

/// Which transforms an array holds. Element j of transform b is at b·distance + j·stride.
struct Shape {
  std::size_t n = 1;  ///< The points in one transform.
  std::size_t batch = 1;
  Direction direction = Direction::forward;
  std::vector<std::size_t> axes;  ///< In several dimensions, their lengths, slowest first. They multiply to n.
  std::size_t stride = 1;
  std::size_t distance = 0;  ///< Zero stands for n: the transforms lie end to end.

  /// The elements that an array needs to hold them all.
  [[nodiscard]] std::size_t extent() const {
    return (batch - 1) * (distance != 0 ? distance : n) + (n - 1) * stride + 1;
  }
};

/// `input` with every transform of `shape` done, and all other elements as they were.
Signal reference_transform(const Signal& input, const Shape& shape);

/// The forward transform of the whole of `input`.
Signal reference_transform(const Signal& input);

/// e^(∓2πij/n), with the minus sign for the forward direction.
Complex reference_twiddle(std::size_t j, std::size_t n, Direction direction);

/// For each index below the power of two `n`, that index with its bits reversed.
std::vector<std::size_t> reference_bit_reversal(std::size_t n);

/// `input` with each run of `n` elements put in bit-reversed order.
Signal in_bit_reversed_order(const Signal& input, std::size_t n);

}  // namespace fftbook
