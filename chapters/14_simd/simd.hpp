/// @file
/// Chapter 14's contract: an FFT on vectors, in tiles that fit the caches, and the heart of a planner.
///
/// `Real` is `float` or `double`, and W is `lanes<Real>`. Your code must work for any W. The vector types are in
/// given/vector.hpp and given/matrix.hpp, and the plan that users call is in given/plan.hpp.
#pragma once

#include <functional>
#include <span>

#include "10_stockham/stockham.hpp"
#include "14_simd/given/format.hpp"
#include "14_simd/given/recipe.hpp"
#include "core/aligned.hpp"

/// Vector stages, cache blocking and a measuring planner.
namespace fftbook::ch14 {

/// Step `product`: a·b, lane by lane.
template <typename Real>
Complexes<Real> operator*(const Complexes<Real>& a, const Complexes<Real>& b);

/// Step `product`: out[j] = a[j]·b[j], for any number of elements. `out` may be the same array as `a`.
template <typename Real>
void multiply(std::span<const std::complex<Real>> a, std::span<const std::complex<Real>> b,
              std::span<std::complex<Real>> out);

/// Chapter 10's Stage, as a view.
template <typename Real>
struct Stage {
  std::size_t radix = 0;
  std::size_t sections = 0;
  std::size_t butterflies = 0;
  const std::complex<Real>* twiddles = nullptr;
};

/// Step `stage`: runs chapter 10's stage down each of the first `width` columns of `in`, a multiple of W. What was an
/// index there is a row here.
///
/// Either `stage.sections` or `stage.butterflies` is 1. If `in` is interleaved, it is `stage.sections`.
template <typename Real, Format From, Format To>
void run_stage(const Stage<Real>& stage, Matrix<Real, From> in, Matrix<Real, To> out, std::size_t width);

/// The twiddles that stand between the two halves of a four-step transform. See given/twiddles.hpp.
template <typename Real>
struct Twiddles {
  Twiddles(std::size_t its_rows, std::size_t its_columns);

  /// Those of row `k`, for the W columns from `column`: e^(−2πi·k·c/N) forward, and its conjugate ÷ N for the inverse.
  template <Direction direction>
  [[nodiscard]] Complexes<Real> at(std::size_t k, std::size_t column) const;

  std::size_t rows;     ///< R
  std::size_t columns;  ///< C
  AlignedVector<std::complex<Real>> of_lanes;
  std::vector<std::complex<Real>> of_vectors;
};

/// Step `twist`: twiddles a tile of finished columns, and stores it transposed.
///
/// With m = mirrored<direction>, for each k below R and each c from `first` up to `first` + `width`:
/// `middle`[m(c, C)][k] = `tile`[m(k, R)][c − `first`] · twiddle(k, c).
///
/// Both matrices are padded to whole vectors each way, so work in whole W × W squares.
template <Direction direction, typename Real>
void twist(Split<Real> tile, std::size_t first, std::size_t width, const Twiddles<Real>& twiddles, Split<Real> middle);

/// A transform of N = R·C points by one factorisation. Its members, apart from transform(), are in given/four_step.hpp.
template <typename Real>
class FourStep {
 public:
  using Number = std::complex<Real>;

  explicit FourStep(const Recipe& recipe);

  /// As in chapter 10. The arrays need no alignment, but are faster with it.
  void execute(std::span<const Number> in, std::span<Number> out, Direction direction);

  /// The memory that one would hold.
  static std::size_t bytes_for(const Recipe& recipe);

  /// The vectors that the exercise was compiled for.
  static Hardware hardware();

 private:
  /// Step `tiles`: the whole transform, a tile at a time.
  /// @param in R rows of C.
  /// @param middle C rows of R, padded. It may be the same memory as `out`.
  /// @param out C rows of R, so that X[k + R·q] is in row q and column k.
  template <Direction direction>
  void transform(Interleaved<Real> in, Split<Real> middle, Interleaved<Real> out);

  /// The forward transforms, of length R, of the first `width` columns of `in`. They last until the next call.
  Split<Real> transform_down(Interleaved<Real> in, std::size_t width);

  /// The forward transforms, of length C, of the first `width` columns of `in`, which go to those of `out`.
  void transform_across(Split<Real> in, Interleaved<Real> out, std::size_t width);

  template <Direction direction, std::size_t Columns>
  void transform_strip(Interleaved<Real> in, Interleaved<Real> out);

  std::size_t rows_;     ///< R
  std::size_t columns_;  ///< C
  std::size_t tile_;     ///< The most columns that transform_down() and transform_across() take: a multiple of W.
  bool is_strip_;
  Twiddles<Real> twiddles_;
  std::vector<ch10::Stage<Real>> down_;
  std::vector<ch10::Stage<Real>> across_;
  AlignedVector<Number> spare_;
  AlignedVector<Number> detour_;
  const Number* input_ = nullptr;  ///< Of the call that is under way, for check_tile().
  const Number* output_ = nullptr;
};

/// Step `planner`: which of `count` candidates, from 1 up, is the fastest.
///
/// The machine is busy with other things, so a timing is never too short, but may be far too long. That happens in one
/// burst, which spoils at most `count` timings in a row.
/// @param count how many there are.
/// @param time runs the candidate with that index, and returns its seconds. Call it at most 8·`count` times.
std::size_t fastest(std::size_t count, const std::function<double(std::size_t)>& time);

}  // namespace fftbook::ch14
