/// @file
/// One comparison of a student's code with the right answer, and what is known once it has failed.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "reference/transform.hpp"
#include "validate/diagnosis/diagnosis.hpp"

namespace fftbook {

/// What the compared values are. It decides how they are shown and which mistakes are considered.
enum class Quantity {
  values,       ///< Complex numbers, about which nothing more is known.
  reals,        ///< The same, with no imaginary parts.
  cosines,      ///< Reals that are worked out from angles.
  indices,      ///< Whole numbers, which must be exact.
  amplitudes,   ///< A one-sided spectrum, from bin 0 to bin N/2.
  peaks,        ///< Pairs of reals: a bin, then its amplitude.
  half_spectra  ///< Bins 0 to N/2 of each real transform in `shape`, end to end.
};

/// What a mistake that belongs to one step would give for a case, and what to say if the output is that.
struct Lookalike {
  Signal output;
  std::vector<Diagnosis> diagnoses;
};

struct Case {
  std::string name;             ///< The student's function.
  std::string where;            ///< Its arguments, as in "N = 8 with 2 twiddles".
  std::function<Signal()> run;  ///< Calls it. May be run more than once.
  Signal expected;
  Quantity quantity = Quantity::values;
  Precision precision = Precision::float64;
  double tolerance = 0;  ///< Replaces the precision's own, where the contract gives another.

  // What diagnoses can use, where it applies.
  Signal input;
  std::size_t batch = 1;               ///< The number of runs of equal length in `expected`, each worked out by itself.
  std::optional<Shape> shape;          ///< `expected` is the transform of `input` in this shape.
  std::optional<Transform> transform;  ///< The function itself, or a right transform with this helper put in.
  Direction direction = Direction::forward;  ///< In which to probe `transform`.
  std::vector<Lookalike> lookalikes;
  /// For a case that differs in one respect from a case that has passed: that difference, and no guess at the code.
  /// With no id it is a remark, which is made only if no known mistake fits.
  std::optional<Diagnosis> cause;
  std::size_t length = 0;  ///< Of the transform that the case is part of, where that is not the length of a run.
  /// A step's own test of an output that no lookalike matches.
  std::function<std::optional<Diagnosis>(const Signal& yours)> explain;
  /// What to call an element of the output, where its index would mislead.
  std::function<std::string(std::size_t index)> label;
  /// A larger case of the same function, with the same lookalikes in the same order. Different mistakes give the same
  /// output on a small case, so a model is believed only if it fits this one too. It is run only after a failure.
  std::function<Case()> richer;

  /// The length of one transform.
  [[nodiscard]] std::size_t n() const { return length > 0 ? length : shape ? shape->n : expected.size() / batch; }
};

/// A case that failed.
struct Evidence : Case {
  Signal yours;
  double error = 0;
};

}  // namespace fftbook
