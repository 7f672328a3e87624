/// @file
/// The library's innermost loops, as tables of functions: one table for each precision and width of vector.
///
/// A vector holds V complex numbers as they lie in memory, with real and imaginary parts interleaved. So the tables can
/// be mixed freely, and a row that is too short for the widest vectors takes narrower ones.
#pragma once

#include <complex>
#include <cstddef>
#include <cstdint>
#include <span>

namespace fftbook::library {

inline constexpr std::size_t all_radices[] = {1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13,
                                              14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 27, 32, 64};
inline constexpr std::size_t greatest_radix = 64;

/// A greater radix has no kernel for twiddles that a group shares, and none for a transform in each lane.
inline constexpr std::size_t greatest_factored_radix = 32;

inline constexpr std::size_t cache_line = 64;  ///< In bytes.

/// Where the legs of a pass's butterflies lie in one array. All distances are in complex numbers.
struct Layout {
  std::size_t leg = 0, group = 0, block = 0;
  std::size_t last = 0;   ///< The column of the last vector. In a ragged row, that overlaps the one before.
  std::size_t ahead = 0;  ///< If not 0, the pass prefetches this far beyond each leg.
};

/// One stage of a transform: for each block, for each group, a row of butterflies that lie side by side.
template <typename Real>
struct Pass {
  std::size_t vectors = 1, groups = 1, blocks = 1;
  Layout in, out;
  const std::uint32_t* block_places = nullptr;  ///< If not null, block b is stored as block `block_places[b]`.
  const std::size_t* column_places = nullptr;   ///< Where a transposing pass stores each column's outputs.
  const std::complex<Real>* of_lanes =
      nullptr;  ///< For each vector of a row, a vector of twiddles for each leg from 1.
  const std::complex<Real>* of_groups = nullptr;  ///< For each group, one twiddle for each leg from 1.
  Real sign = 1;                                  ///< −1 for an inverse.
  Real scale = 1;  ///< What leg 0 of a twiddled pass is multiplied by. The other legs' twiddles include it.
};

/// What a kernel for whole transforms needs. They lie end to end.
template <typename Real>
struct Whole {
  const std::complex<Real>* twiddles = nullptr;
  Real sign = 1, scale = 1;
  std::size_t ahead = 0;  ///< As in a Layout.
};

template <typename Real>
using PassKernel = void (*)(const Pass<Real>& pass, const std::complex<Real>* in, std::complex<Real>* out);

template <typename Real>
using WholeKernel = void (*)(const Whole<Real>& whole, const std::complex<Real>* in, std::complex<Real>* out,
                             std::size_t count);

template <typename Real>
struct RadixKernels {
  std::size_t instructions = 0;       ///< Of one butterfly, with no twiddles, loads or stores.
  PassKernel<Real> twiddled[2][2]{};  ///< By whether the pass has `of_lanes`, and then by whether it has `of_groups`.
  PassKernel<Real> transposing = nullptr;  ///< Stores each column's outputs side by side. The radix is at least V.
  WholeKernel<Real> in_lanes = nullptr;    ///< One transform in each lane. `count` is a multiple of V.
};

/// A transform of `rows`·`columns` points that never leaves the registers.
template <typename Real>
struct ShortKernel {
  std::size_t rows = 0, columns = 0;
  WholeKernel<Real> run = nullptr;
};

template <typename Real>
struct Kernels {
  using Number = std::complex<Real>;

  std::size_t lanes = 0;  ///< V
  std::size_t registers = 0;
  RadixKernels<Real> radix[greatest_radix + 1];
  ShortKernel<Real> short_kernels[17];

  /// out[j] = a[j]·b[j], for a multiple of V elements. `out` may be `a`.
  void (*multiply)(const Number* a, const Number* b, Number* out, std::size_t count) = nullptr;

  /// The pass between a complex transform of `half` points and the bins of twice as many real ones, for `count` values
  /// of k from `first`, and for their mirrors `half` − k. `count` is a multiple of V. See transforms/real_line.cpp.
  void (*unpack)(const Number* in, Number* out, const Number* weights, std::size_t half, std::size_t first,
                 std::size_t count, Real sign) = nullptr;
};

/// Defined by kernels.cpp, which is compiled once for each table with the instructions that its vectors need.
template <typename Real, std::size_t Bytes>
const Kernels<Real>& kernels_of();

/// Tables for ever narrower vectors. The last has one lane.
template <typename Real>
using Widths = std::span<const Kernels<Real>* const>;

/// The tables that this processor can run, and whose vectors have at most `most_bits`.
template <typename Real>
Widths<Real> widths_up_to(std::size_t most_bits);

/// The widest table whose vectors fit in a row of `columns`.
template <typename Real>
const Kernels<Real>& widest_within(Widths<Real> widths, std::size_t columns);

}  // namespace fftbook::library
