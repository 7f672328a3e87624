/// @file
/// The finished library: a plan for any length, which measures its way to a fast factorisation.
#pragma once

#include <optional>

#include "14_simd/given/saved_plans.hpp"
#include "14_simd/simd.hpp"

namespace fftbook::ch14 {

enum class Effort {
  estimate,  ///< Take the factorisation that looks best. It is ready at once, and is the same every time.
  measure    ///< Time the promising ones, for about a second at most.
};

/// A transform of any length from 1 up, in `float` or `double`. One plan serves one thread at a time, and a copy is
/// another plan. A length with a prime factor above 13 goes by Bluestein's algorithm, as in chapter 13.
template <typename Real>
class Plan {
 public:
  using Number = std::complex<Real>;

  /// @param n the length.
  /// @param effort how hard to look for a factorisation.
  /// @param saved if not null, a factorisation that it has is used with no search, and one that is measured is added to
  /// it.
  /// @throws std::invalid_argument if `n` is 0.
  explicit Plan(std::size_t n, Effort effort = Effort::estimate, SavedPlans* saved = nullptr);

  /// The transform of `in`. The inverse is divided by N. An AlignedVector is the fastest home for both arrays.
  /// @throws std::invalid_argument unless both have size() elements, and do not overlap.
  void execute(std::span<const Number> in, std::span<Number> out, Direction direction);

  [[nodiscard]] std::size_t size() const { return n_; }

  /// For Bluestein's algorithm, that of the longer transform within it.
  [[nodiscard]] const Recipe& recipe() const { return recipe_; }

  /// The memory that it holds, which is at most memory_limit() or else `short_plan_bytes`.
  [[nodiscard]] std::size_t bytes() const;

 private:
  void convolve_with_chirp(std::span<const Number> in, std::span<Number> out);

  std::size_t n_;
  Recipe recipe_;
  FourStep<Real> transform_;
  AlignedVector<Number> chirp_, response_, padded_, spectrum_;  ///< Empty, but for Bluestein's algorithm.
};

/// Four times the size of the data, or twelve times for Bluestein's algorithm.
template <typename Real>
constexpr std::size_t memory_limit(std::size_t n) {
  return (is_smooth(n) ? 4 : 12) * n * sizeof(std::complex<Real>);
}

/// What a plan may hold if none of its factorisations is within memory_limit(). That happens only at short lengths,
/// where padding to whole vectors outweighs the data.
inline constexpr std::size_t short_plan_bytes = 96 << 10;

/// A factorisation for `n` or, if `n` needs Bluestein's algorithm, for the length that it is padded to.
template <typename Real>
Recipe choose_recipe(std::size_t n, Effort effort);

}  // namespace fftbook::ch14
