/// @file
/// The workbook's finished transforms for the CPU. Link to `fftbook::fft`. docs/library.md is the manual.
///
/// Forward is X[k] = Σ x[n]·e^(−2πikn/N), unscaled. The inverse divides by N. `Real` is `float` or `double`.
#pragma once

#include <complex>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/aligned.hpp"
#include "core/direction.hpp"
#include "core/error.hpp"
#include "core/lengths.hpp"
#include "effort.hpp"

namespace fftbook {

namespace ch14 {
class SavedPlans;
}

namespace library {
template <typename Real>
class Planner;
}

/// Measured factorisations, kept in a file so that the next run need not measure again. FFTW calls this wisdom.
class SavedPlans {
 public:
  /// Reads `path`, if it exists. A file that cannot be used is ignored with a notice, and is never written to.
  explicit SavedPlans(std::string path);

  SavedPlans(SavedPlans&&) noexcept;
  SavedPlans& operator=(SavedPlans&&) noexcept;
  ~SavedPlans();

  /// Writes the file in one move, if there is anything new.
  /// @throws Error if it cannot.
  void save();

  /// What was ignored, and why. Show them to the user.
  [[nodiscard]] const std::vector<std::string>& notices() const;

 private:
  template <typename Real>
  friend class library::Planner;

  std::unique_ptr<ch14::SavedPlans> file_;
};

struct PlanOptions {
  std::size_t batch = 1;  ///< How many arrays of the plan's shape lie end to end.
  std::size_t threads = 1;
  Effort effort = Effort::estimate;
  SavedPlans* saved = nullptr;    ///< What it has is used with no search, and what is measured is added to it.
  std::size_t vector_bits = 512;  ///< The widest vectors that may be used, if the processor has them: 128, 256 or 512.
};

/// A transform of complex numbers. It has working space, so it serves one caller at a time.
template <typename Real>
class Plan {
 public:
  using Number = std::complex<Real>;

  /// @param shape the length of each axis of a row-major array, slowest first: {n} for a signal, or {rows, columns} for
  /// a picture.
  /// @param options see PlanOptions.
  /// @throws std::invalid_argument if the shape or an option is bad.
  /// @throws Error if the machine has too little memory for one of its lengths.
  explicit Plan(const Lengths& shape, const PlanOptions& options = {});

  Plan(Plan&&) noexcept;
  Plan& operator=(Plan&&) noexcept;
  ~Plan();

  /// `out` may be the same array as `in`. Any arrays will do, and an AlignedVector is the fastest.
  /// @throws std::invalid_argument unless both have size() elements, or if they overlap in part.
  void execute(std::span<const Number> in, std::span<Number> out, Direction direction);

  /// The elements of the whole batch.
  [[nodiscard]] std::size_t size() const;

  /// The memory that it holds.
  [[nodiscard]] std::size_t bytes() const;

  /// What the planner chose, for people to read.
  [[nodiscard]] const std::string& method() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

/// A transform of real samples. Where their last axis has length N, that of the bins has N/2 + 1, rounded down.
template <typename Real>
class RealPlan {
 public:
  using Number = std::complex<Real>;

  /// @param shape that of the samples.
  /// @param options as for a Plan.
  /// @throws std::invalid_argument if the shape or an option is bad.
  explicit RealPlan(const Lengths& shape, const PlanOptions& options = {});

  RealPlan(RealPlan&&) noexcept;
  RealPlan& operator=(RealPlan&&) noexcept;
  ~RealPlan();

  /// @throws std::invalid_argument unless the arrays have size() and bins() elements, or if they overlap.
  void forward(std::span<const Real> samples, std::span<Number> bins);

  /// Leaves `bins` as they are, and ignores imaginary parts that no real samples could have caused.
  /// @throws std::invalid_argument as forward() does.
  void inverse(std::span<const Number> bins, std::span<Real> samples);

  /// The samples of the whole batch.
  [[nodiscard]] std::size_t size() const;

  /// The bins of the whole batch.
  [[nodiscard]] std::size_t bins() const;

  /// As for a Plan.
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] const std::string& method() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace fftbook
