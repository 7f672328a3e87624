/// @file
/// Vectors of interleaved complex numbers, in the precision FFTBOOK_REAL and of FFTBOOK_BYTES bytes.
///
/// The linker keeps one copy of an inline function for the whole program, and might keep the one that was compiled for
/// AVX-512. So all of the kernels' code is in an unnamed namespace, and calls nothing of the standard library.
#pragma once

#include <cstddef>
#include <utility>

#include "core/inline.hpp"
#include "kernels.hpp"

#if FFTBOOK_BYTES == 64
#include <immintrin.h>
#define FFTBOOK_X86(name) _mm512_##name
#elif FFTBOOK_BYTES == 32
#include <immintrin.h>
#define FFTBOOK_X86(name) _mm256_##name
#endif

/// After a lambda's parameters: the same as FFTBOOK_INLINE.
#define FFTBOOK_INLINED __attribute__((always_inline))
#define FFTBOOK_UNROLL_LEGS _Pragma("GCC unroll 64")

namespace fftbook::library {
namespace {

using Real = FFTBOOK_REAL;
using Number = std::complex<Real>;
using Vector [[gnu::vector_size(FFTBOOK_BYTES)]] = Real;
using Unaligned [[gnu::vector_size(FFTBOOK_BYTES), gnu::aligned(sizeof(Real)), gnu::may_alias]] = Real;

/// V, the complex numbers in a vector.
constexpr std::size_t lanes = sizeof(Vector) / sizeof(Number);

FFTBOOK_INLINE Vector load(const void* place) { return *static_cast<const Unaligned*>(place); }
FFTBOOK_INLINE void store(void* place, Vector value) { *static_cast<Unaligned*>(place) = value; }

/// Element i of the result is element `rule(i)` of `a` and `b`, taken as one array of reals.
template <auto rule>
FFTBOOK_INLINE Vector shuffle(Vector a, Vector b) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) FFTBOOK_INLINED {
#ifdef __clang__
    return __builtin_shufflevector(a, b, rule(I)...);
#else
    return __builtin_shuffle(a, b, decltype(a < b){rule(I)...});
#endif
  }
  (std::make_index_sequence<2 * lanes>());
}

constexpr std::size_t other_part(std::size_t i) { return i ^ 1; }
constexpr std::size_t real_part(std::size_t i) { return i / 2 * 2; }
constexpr std::size_t imaginary_part(std::size_t i) { return i | 1; }
constexpr std::size_t opposite_lane(std::size_t i) { return i ^ (2 * lanes - 2); }
constexpr std::size_t alternating(std::size_t i) { return i + i % 2 * 2 * lanes; }

FFTBOOK_INLINE Vector swap_parts(Vector a) { return shuffle<other_part>(a, a); }

template <typename Same = Vector>
FFTBOOK_INLINE Vector reversed(Same a) {
#if FFTBOOK_BYTES == 32
  // The compiler's own choice of instruction takes twice as long on AMD's processors.
  if constexpr (sizeof(Real) == 8) return Same(_mm256_permute2f128_pd(__m256d(a), __m256d(a), 1));
#endif
  return shuffle<opposite_lane>(a, a);
}

/// `re` + i·`im` in every lane.
FFTBOOK_INLINE Vector broadcast(Real re, Real im) { return shuffle<alternating>(re - Vector{}, im - Vector{}); }

/// A complex factor for each lane, with each part written twice. x86 can do that as it loads them, for nothing.
struct Factor {
  Vector re, im;
};

/// The V factors at `place`. Up to one more real is read beyond them.
template <typename Same = Vector>
FFTBOOK_INLINE Factor factors_at(const Number* place) {
  const Same both = load(place);
#ifdef FFTBOOK_X86
  // Left to itself, the compiler would load and then shuffle. In double only the even elements can be doubled by a
  // load, so the imaginary parts are loaded from one real further on.
  const Same shifted = load(reinterpret_cast<const Real*>(place) + 1);
  if constexpr (sizeof(Real) == 4) return {FFTBOOK_X86(moveldup_ps)(both), FFTBOOK_X86(movehdup_ps)(both)};
  if constexpr (sizeof(Real) == 8) return {FFTBOOK_X86(movedup_pd)(both), FFTBOOK_X86(movedup_pd)(shifted)};
#else
  return {shuffle<real_part>(both, both), shuffle<imaginary_part>(both, both)};
#endif
}

/// The one factor at `place`, in every lane.
FFTBOOK_INLINE Factor shared_factor_at(const Number* place) {
  const Real* parts = reinterpret_cast<const Real*>(place);
  return {parts[0] - Vector{}, parts[1] - Vector{}};
}

template <typename Same = Vector>
FFTBOOK_INLINE Vector times(Same a, const Factor& factor) {
  const Same crossed = swap_parts(a) * factor.im;
#ifdef FFTBOOK_X86
  if constexpr (sizeof(Real) == 4) return FFTBOOK_X86(fmaddsub_ps)(a, Same(factor.re), crossed);
  if constexpr (sizeof(Real) == 8) return FFTBOOK_X86(fmaddsub_pd)(a, Same(factor.re), crossed);
#else
  return a * factor.re + crossed * broadcast(-1, 1);
#endif
}

/// A wide register is a row of 16-byte blocks, and a shuffle is cheapest if it stays within them or moves them whole.
constexpr std::size_t in_block = FFTBOOK_BYTES < 16 ? 1 : 16 / sizeof(Number);

/// In each block of two numbers: the first, or second, of one vector, and then that of the other.
template <std::size_t Half>
constexpr std::size_t within_blocks(std::size_t i) {
  return i / 4 * 4 + 2 * Half + i % 2 + i / 2 % 2 * 2 * lanes;
}

/// The even, or odd, blocks of one vector, and then those of the other.
template <std::size_t Half>
constexpr std::size_t whole_blocks(std::size_t i) {
  return (i / (2 * in_block) * 2 + Half) * 2 * in_block + i % (2 * in_block);
}

/// Number j of `square[i]` changes places with number i of `square[j]`.
FFTBOOK_INLINE void transpose(Vector (&square)[lanes]) {
  if constexpr (in_block == 2) {
    FFTBOOK_UNROLL
    for (std::size_t i = 0; i + 1 < lanes; i += 2) {
      const Vector a = square[i], b = square[i + 1];
      square[i] = shuffle<within_blocks<0>>(a, b);
      square[i + 1] = shuffle<within_blocks<1>>(a, b);
    }
  }
  constexpr int rounds = __builtin_ctzl(lanes / in_block);
  FFTBOOK_UNROLL
  for (int round = 0; round < rounds; ++round) {
    Vector next[lanes];
    FFTBOOK_UNROLL
    for (std::size_t i = 0; i < lanes / 2; ++i) {
      const std::size_t pair = i / in_block * 2 * in_block + i % in_block;
      next[i] = shuffle<whole_blocks<0>>(square[pair], square[pair + in_block]);
      next[i + lanes / 2] = shuffle<whole_blocks<1>>(square[pair], square[pair + in_block]);
    }
    FFTBOOK_UNROLL
    for (std::size_t i = 0; i < lanes; ++i) square[i] = next[i];
  }
}

}  // namespace
}  // namespace fftbook::library
