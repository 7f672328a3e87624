/// @file
/// The two ends of a fused kernel: where each sample comes from, and what becomes of each result.
///
/// In each, `b` is the number of a convolution, and `i` is an index into it.
#pragma once

#include "gpu/scale.hpp"

namespace fftbook::ch17 {

/// Convolutions of length `n` that lie end to end.
struct Circular {
  static constexpr bool is_half_empty = false;

  const float2* in;
  float2* out;
  int n;

  __device__ float2 load(std::int64_t b, int i) const { return in[b * n + i]; }
  __device__ void store(std::int64_t b, int i, float2 value) const { out[b * n + i] = value; }
};

/// One long signal, cut into segments of `overlap` + `step` samples. Each gives the next `step` outputs. Samples
/// outside the signal count as zero.
struct OverlapSave {
  static constexpr bool is_half_empty = false;

  const float2* in;
  float2* out;
  std::int64_t length;  ///< Of both `in` and `out`.
  int overlap;          ///< At least the number of taps, less one.
  int step;

  __device__ float2 load(std::int64_t b, int i) const;
  __device__ void store(std::int64_t b, int i, float2 value) const;
};

/// Transforms of length `n` that lie end to end, each of which becomes a longer convolution.
struct Chirped {
  /// Beyond index N/2 of the convolution, each sample is zero and no result is wanted.
  static constexpr bool is_half_empty = true;

  const float2* in;
  float2* out;
  int n;
  const float2* chirp;  ///< e^(−πi·j²/n), for j below n.
  Scale<float2> before, after;

  __device__ float2 load(std::int64_t b, int i) const;
  __device__ void store(std::int64_t b, int i, float2 value) const;
};

}  // namespace fftbook::ch17
