/// @file
/// Chooses a method and a factorisation for each axis of a plan, and builds it.
#pragma once

#include "candidates.hpp"
#include "fftbook/fft.hpp"
#include "transforms/columns.hpp"

namespace fftbook::library {

template <typename Real>
class Planner {
 public:
  explicit Planner(const PlanOptions& options);

  /// For `count` lines of `n` in each call. If there is only one, the threads may share it.
  /// @param divisor what the inverse is divided by.
  LinePointer<Real> line(std::size_t n, std::size_t count, std::size_t divisor);

  /// For `matrices` of `n` rows in each call. The inverse is not scaled.
  /// @param is_fresh whether each matrix has just been written, and is in the caches if it fits them.
  ColumnsPointer<Real> columns(std::size_t n, std::size_t columns, std::size_t matrices, bool is_fresh);

  [[nodiscard]] Widths<Real> widths() const { return widths_; }

  /// What it has chosen so far, in words.
  [[nodiscard]] const std::string& method() const { return method_; }

 private:
  Recipe choose_line(std::size_t n, const Setting<Real>& setting);
  Recipe choose_columns(std::size_t n, std::size_t columns, const Setting<Real>& setting);
  void describe(const std::string& part);

  /// The factorisation that is saved for `purpose`, or else what `choose()` gives, which is saved if it was measured.
  template <typename Serves, typename Choose>
  Recipe remembered(std::size_t n, const std::string& purpose, const Serves& serves, const Choose& choose);

  PlanOptions options_;
  Widths<Real> widths_;
  Machine machine_;
  std::string method_;
};

}  // namespace fftbook::library
