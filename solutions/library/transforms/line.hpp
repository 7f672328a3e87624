/// @file
/// What every method of transforming a line of one length looks like to its caller.
#pragma once

#include <memory>

#include "14_simd/given/recipe.hpp"
#include "core/direction.hpp"
#include "kernels/kernels.hpp"

namespace fftbook::library {

/// Chapter 14's record of a factorisation, with the library's own radices. A line's stages are those of `down`, which
/// read their twiddles from whole tables, and then those of `across`, which multiply two short tables' entries. That
/// takes more arithmetic and less cache. `across` is {1} if there are none. Only columns have a `tile`.
using ch14::Recipe;

/// Typical sizes, in bytes. Where a processor's differ, measuring makes up for it.
inline constexpr std::size_t first_cache = 32 << 10, second_cache = 1 << 20;

/// An input of more than this, with its output, is taken to be outside the caches, and is prefetched.
inline constexpr std::size_t most_bytes_cached = second_cache / 2;

/// What a method is built for.
template <typename Real>
struct Setting {
  Widths<Real> widths;
  Real scale = 1;           ///< What the inverse is multiplied by.
  std::size_t threads = 1;  ///< How many may share one line, or one matrix.
  bool is_cold = false;     ///< A thread's share of the data is over `most_bytes_cached`.
};

/// The memory that a method needs.
struct Needs {
  std::size_t table_bytes = 0;
  std::size_t scratch = 0;  ///< In complex numbers, for each call that is under way.
};

/// Nothing in it changes when it runs, so threads can share one. Each brings its own scratch array.
template <typename Real>
class Line {
 public:
  using Number = std::complex<Real>;

  virtual ~Line() = default;

  /// Transforms `count` lines that lie end to end. `out` may be the same array as `in`.
  virtual void run(const Number* in, Number* out, std::size_t count, Number* scratch, Direction direction) const = 0;

  Needs needs;
};

template <typename Real>
using LinePointer = std::unique_ptr<const Line<Real>>;

/// A short transform in registers, or null if no table has one for `n`.
template <typename Real>
LinePointer<Real> make_short(std::size_t n, const Setting<Real>& setting);

/// One butterfly of radix `n`, with a line in each lane. Lines that do not fill a vector go to `rest`, if there is one.
template <typename Real>
LinePointer<Real> make_in_lanes(std::size_t n, const Setting<Real>& setting, LinePointer<Real> rest);

/// Two stages or more.
template <typename Real>
LinePointer<Real> make_staged_line(const Recipe& recipe, const Setting<Real>& setting);

/// Rader's algorithm for a prime `n`, round a transform of `n` − 1 points.
template <typename Real>
LinePointer<Real> make_rader(std::size_t n, const Setting<Real>& setting, LinePointer<Real> inner);

/// Bluestein's algorithm, round a transform of `m` points whose inverse is not scaled. `m` is at least 2`n` − 2.
template <typename Real>
LinePointer<Real> make_bluestein(std::size_t n, std::size_t m, const Setting<Real>& setting, LinePointer<Real> inner);

/// `count`, rounded up to a multiple of `unit`.
constexpr std::size_t round_up(std::size_t count, std::size_t unit) { return (count + unit - 1) / unit * unit; }

/// The complex numbers in a cache line.
template <typename Real>
inline constexpr std::size_t per_line = cache_line / sizeof(std::complex<Real>);

/// An odd number of cache lines that holds `count`. Rows that are a power of two apart compete for a few of the sets.
template <typename Real>
constexpr std::size_t odd_lines(std::size_t count) {
  return (round_up(count, per_line<Real>) / per_line<Real> | 1) * per_line<Real>;
}

/// Tables come in pairs, one for each direction.
constexpr std::size_t index_of(Direction direction) { return direction == Direction::forward ? 0 : 1; }

}  // namespace fftbook::library
