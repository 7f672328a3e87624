/// @file
/// Everything that moves numbers from one lane to another.
///
/// A wide register is a row of 16-byte blocks, and moving numbers within a block is cheaper than moving them between
/// blocks. So deinterleave() stays within blocks, and leaves the numbers in the lanes in a jumbled order. That does no
/// harm: arithmetic treats all lanes alike, and interleave() and transpose() know the order.
#pragma once

#include <bit>

#include "vector.hpp"

namespace fftbook::ch14 {
namespace shuffles {

template <typename Real>
inline constexpr std::size_t block = 16 / sizeof(Real);

/// Which of the 2W lanes of two vectors goes to `lane` of result `half`, which is 0 or 1.
using Rule = std::size_t (*)(std::size_t lane, std::size_t half, std::size_t size, std::size_t width);

/// In each group of `size` lanes: the even, or odd, lanes of the first vector, and then those of the second.
constexpr std::size_t unzip(std::size_t lane, std::size_t half, std::size_t size, std::size_t width) {
  const std::size_t source = 2 * (lane % size) + half;
  return lane - lane % size + source % size + source / size * width;
}

/// The reverse of unzip().
constexpr std::size_t zip(std::size_t lane, std::size_t half, std::size_t size, std::size_t width) {
  return lane - lane % size + (half * size + lane % size) / 2 + lane % 2 * width;
}

/// unzip() across the whole vector, with each group of `size` lanes moving as one.
constexpr std::size_t unzip_groups(std::size_t lane, std::size_t half, std::size_t size, std::size_t /*width*/) {
  return (2 * (lane / size) + half) * size + lane % size;
}

template <typename Real, Rule rule, std::size_t Half, std::size_t... Lane>
FFTBOOK_INLINE Vector<Real> pick(Vector<Real> a, Vector<Real> b, std::index_sequence<Lane...> /*lanes*/) {
#ifdef __clang__
  return __builtin_shufflevector(a, b, rule(Lane, Half, block<Real>, lanes<Real>)...);
#else
  return __builtin_shuffle(a, b, decltype(a < b){rule(Lane, Half, block<Real>, lanes<Real>)...});
#endif
}

template <typename Real, Rule rule>
FFTBOOK_INLINE Complexes<Real> apply(Vector<Real> a, Vector<Real> b) {
  constexpr auto all = std::make_index_sequence<lanes<Real>>();
  return {pick<Real, rule, 0>(a, b, all), pick<Real, rule, 1>(a, b, all)};
}

/// Transposes `Count` vectors that lie `Step` apart, by unzipping neighbours log₂`Count` times.
template <typename Real, Rule rule, std::size_t Count, std::size_t Step>
FFTBOOK_INLINE void transpose(Vector<Real>* vectors) {
  constexpr int rounds = std::countr_zero(Count);
  FFTBOOK_UNROLL
  for (int round = 0; round < rounds; ++round) {
    Complexes<Real> pairs[Count];
    for (std::size_t i = 0; i < Count / 2; ++i) {
      pairs[i] = apply<Real, rule>(vectors[2 * i * Step], vectors[(2 * i + 1) * Step]);
    }
    for (std::size_t i = 0; i < Count / 2; ++i) {
      vectors[i * Step] = pairs[i].re;
      vectors[(i + Count / 2) * Step] = pairs[i].im;
    }
  }
}

/// Which of W neighbours in memory deinterleave() puts in `lane`.
template <typename Real>
constexpr std::size_t element_in(std::size_t lane) {
  return unzip(lane, 0, block<Real>, lanes<Real>) / 2;
}

}  // namespace shuffles

/// Separates the real from the imaginary numbers in two vectors that were neighbours in memory.
template <typename Real>
FFTBOOK_INLINE Complexes<Real> deinterleave(const Complexes<Real>& halves) {
  return shuffles::apply<Real, shuffles::unzip>(halves.re, halves.im);
}

/// The reverse of deinterleave().
template <typename Real>
FFTBOOK_INLINE Complexes<Real> interleave(const Complexes<Real>& value) {
  return shuffles::apply<Real, shuffles::zip>(value.re, value.im);
}

/// Number j of `square[i]` changes places with number i of `square[j]`.
template <typename Real>
FFTBOOK_INLINE void transpose(Complexes<Real> (&square)[lanes<Real>]) {
  using namespace shuffles;
  constexpr std::size_t width = lanes<Real>, size = block<Real>;
  FFTBOOK_UNROLL
  for (const auto part : {&Complexes<Real>::re, &Complexes<Real>::im}) {
    Vector<Real> rows[width];
    for (std::size_t i = 0; i < width; ++i) rows[i] = square[element_in<Real>(i)].*part;
    // First each small square of blocks, and then the blocks themselves.
    for (std::size_t i = 0; i < width; i += size) shuffles::transpose<Real, unzip, size, 1>(rows + i);
    for (std::size_t i = 0; i < size; ++i) shuffles::transpose<Real, unzip_groups, width / size, size>(rows + i);
    for (std::size_t i = 0; i < width; ++i) square[element_in<Real>(i)].*part = rows[i];
  }
}

}  // namespace fftbook::ch14
