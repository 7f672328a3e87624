/// @file
/// The transform of a line of real samples, round a complex one.
#pragma once

#include "core/aligned.hpp"
#include "line.hpp"

namespace fftbook::library {

/// The length of the complex transform within a real one of `n` samples.
constexpr std::size_t complex_length_for(std::size_t n) { return n % 2 == 0 ? n / 2 : n; }

template <typename Real>
class RealLine {
 public:
  using Number = std::complex<Real>;

  /// `inner` has complex_length_for(`n`) points. Its scale is the whole inverse's.
  RealLine(std::size_t n, Widths<Real> widths, LinePointer<Real> inner);

  /// From `count` lines of N samples to as many of N/2 + 1 bins. The arrays do not overlap.
  void forward(const Real* samples, Number* bins, std::size_t count, Number* scratch) const;
  void inverse(const Number* bins, Real* samples, std::size_t count, Number* scratch) const;

  Needs needs;

 private:
  void unpack(const Number* in, Number* out, Direction direction) const;

  std::size_t n_;
  Widths<Real> widths_;
  LinePointer<Real> inner_;
  AlignedVector<Number> weights_;  ///< A[k] for k from 1 to N/4.
};

}  // namespace fftbook::library
