/// @file
/// A radix-2 FFT whose parts can be exchanged.
///
/// Tests put one of the student's helper steps into it, so that a wrong helper is diagnosed like a wrong transform.
#pragma once

#include <functional>

#include "reference/transform.hpp"

namespace fftbook {

/// The n/2 twiddles of the stage that makes transforms of length n.
Signal reference_twiddles(std::size_t n, Direction direction);

/// `data` after the stage that joins runs of `twiddles.size()` elements in pairs.
Signal reference_stage(const Signal& data, const Signal& twiddles);

/// What one of the student's functions gives for the twiddles e^(∓2πikj/n) of bin k, for j from 0 to n − 1.
using TwiddleRow = std::function<Signal(std::size_t k, std::size_t n, Direction direction)>;

/// The transform that sums from the definition with those twiddles.
Transform sum_with(const std::string& name, const TwiddleRow& row, Precision precision = Precision::float64);

/// `unscaled` with the inverse's division by N added.
Transform with_scaling(Transform unscaled);

/// A part that is left empty does the right thing.
struct Network {
  std::function<Signal(const Signal& input)> reorder;
  std::function<Signal(std::size_t n, Direction direction)> twiddles;
  std::function<Signal(const Signal& data, const Signal& twiddles, Direction direction)> stage;
  Method method = Method::reordering;
  Precision precision = Precision::float64;
};

/// The transform that the network computes, for one power-of-two length at a time.
Transform assemble(const std::string& name, const Network& network);

}  // namespace fftbook
