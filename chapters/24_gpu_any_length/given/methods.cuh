/// @file
/// The three ways to transform a row of P samples, and the ends for transforms that lie end to end.
///
/// Each method is a Layout with a transform(), which all of a block's threads call together. It finds sample p, after
/// weighted(), in sample_slot(p) of each row. It leaves in bin_slot(k) what weighted() turns into bin k.
#pragma once

#include "24_gpu_any_length/given/layout.cuh"
#include "gpu/run_time/source.hpp"
#include "gpu/scale.hpp"

namespace fftbook::ch24 {

/// P is a product of radices, and M = P.
template <typename L>
struct MixedRadix : L {
  using Point = typename L::Point;

  static __device__ void transform(const Tables<Point>& tables);
  static __device__ unsigned bin_slot(const Tables<Point>& tables, unsigned k) {
    return L::Passes::stride == 1 ? k : __ldg(tables.bin_slot + k);
  }
};

/// P is a prime, and M = P − 1. Sample 0 and bin 0 are in slot M, which no pass touches.
template <typename L>
struct Rader : L {
  using Point = typename L::Point;

  static __device__ void transform(const Tables<Point>& tables);
  static __device__ unsigned sample_slot(const Tables<Point>& tables, unsigned p) {
    return __ldg(tables.sample_slot + p);
  }
  static __device__ unsigned bin_slot(const Tables<Point>& tables, unsigned k) { return __ldg(tables.bin_slot + k); }
};

/// P is anything, and M is at least 2P − 2. The slots from P on hold junk at first.
template <typename L>
struct Bluestein : L {
  using Point = typename L::Point;

  static __device__ void transform(const Tables<Point>& tables);
  static __device__ Point weighted(const Tables<Point>& tables, unsigned index, Point value) {
    return value * __ldg(tables.chirp + index);
  }
};

/// Chapter 17's ends, for transforms that lie end to end. `in` may be `out`.
template <typename Point>
struct Rows {
  /// What neighbouring threads should take, so that they load and store neighbouring elements.
  static constexpr Lanes load_lanes = Lanes::along, store_lanes = Lanes::along;

  const Point* in;
  Point* out;
  Scale<Point> before, after;
  std::int64_t first = 0;
  int length = 0;

  /// The kernel calls this first. With a constant length, and offsets from the block's own start that fit 32 bits, the
  /// compiler works out most of an element's address beforehand.
  __device__ void start_block(std::int64_t first_id, int n) {
    in += first_id * n, out += first_id * n;
    first = first_id, length = n;
  }
  __device__ int offset(std::int64_t fft_id) const { return static_cast<int>(fft_id - first) * length; }

  __device__ Point load(std::int64_t fft_id, int i) const { return before(in[offset(fft_id) + i]); }
  __device__ void store(std::int64_t fft_id, int k, Point value) const { out[offset(fft_id) + k] = after(value); }
};

}  // namespace fftbook::ch24
