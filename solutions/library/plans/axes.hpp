/// @file
/// Every axis of a batch of arrays but the last, which are the axes that are transformed as columns.
#pragma once

#include "planner/planner.hpp"
#include "transforms/threads.hpp"

namespace fftbook::library {

/// `options`, with no more threads than `size` elements can keep busy.
/// @throws std::invalid_argument if an option is bad.
PlanOptions checked_options(PlanOptions options, std::size_t size);

template <typename Real>
class Axes {
 public:
  using Number = std::complex<Real>;

  /// Matrices that lie end to end, and the transform down their columns.
  struct Axis {
    std::size_t matrices, rows, columns;
    ColumnsPointer<Real> transform;
  };

  Axes(const Lengths& shape, std::size_t batch, Planner<Real>& planner);

  /// The fastest comes first. An axis of length 1 is left out.
  [[nodiscard]] std::span<const Axis> all() const { return axes_; }

  /// Transforms along each of `axes`. The first reads `in`, and all write `out`. The inverse is not scaled.
  static void run(std::span<const Axis> axes, const Number* in, Number* out, std::size_t threads,
                  const Scratch<Real>& scratch, Direction direction);

  /// The sum of their tables, and the greatest of their scratch arrays.
  Needs needs;

 private:
  std::vector<Axis> axes_;
};

}  // namespace fftbook::library
