/// @file
/// Chapter 11's odd butterfly as a template, for the primes from 37 to 53 that the generator stops short of.
///
/// A row can have only one prime done by Rader's algorithm. Where a length has two, as 37·43 does, one or both go here.
#pragma once

#include "core/inline.hpp"
#include "gpu/complex.hpp"

namespace fftbook::ch24 {

/// The cosine and the sine of each multiple of 2π/P, from their series. They are good enough for `float`.
template <int P>
struct Angles {
  float cosine[P]{}, sine[P]{};

  __host__ __device__ constexpr Angles() {
    for (int j = 0; j < P; ++j) {
      const double angle = 6.283185307179586 * j / P;
      double sums[4] = {}, term = 1;
      for (int power = 0; power < 40; term *= angle / ++power) sums[power % 4] += term;
      cosine[j] = static_cast<float>(sums[0] - sums[2]);
      sine[j] = static_cast<float>(sums[1] - sums[3]);
    }
  }
};

template <int P>
FFTBOOK_IN_REGISTERS void prime_butterfly(float2 (&legs)[P]) {
  constexpr Angles<P> angles;
  const float2 x0 = legs[0];
  float2 sums[P / 2], differences[P / 2];
  FFTBOOK_UNROLL
  for (int j = 1; 2 * j < P; ++j) {
    sums[j - 1] = legs[j] + legs[P - j];
    differences[j - 1] = legs[j] - legs[P - j];
    legs[0] = legs[0] + sums[j - 1];
  }
  FFTBOOK_UNROLL
  for (int k = 1; 2 * k < P; ++k) {
    float2 cosine_part = x0, sine_part{0, 0};
    FFTBOOK_UNROLL
    for (int j = 1; 2 * j < P; ++j) {
      cosine_part = cosine_part + angles.cosine[j * k % P] * sums[j - 1];
      sine_part = sine_part + angles.sine[j * k % P] * differences[j - 1];
    }
    const float2 turned{sine_part.y, -sine_part.x};
    legs[k] = cosine_part + turned;
    legs[P - k] = cosine_part - turned;
  }
}

}  // namespace fftbook::ch24
