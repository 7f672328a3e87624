/// @file
/// The ends for an axis that is too long for one tile. It takes several passes, and all but the first work in place.
///
/// The array is matrices of `n` rows and `width` columns, end to end. With a width of 1 they are plain transforms.
#pragma once

#include "25_gpu_flow/given/ends.cuh"

namespace fftbook::ch25 {

/// Transforms each set of samples that are n/`radix` apart, and stores it in one piece, where the later passes want it.
/// `in` is not `out`.
template <typename Point, Lanes StoreLanes>
struct FirstOfLong {
  static constexpr Lanes load_lanes = Lanes::across, store_lanes = StoreLanes;

  const Point* in;
  Point* out;
  unsigned n, radix;
  std::int64_t width;
  const unsigned* starts;  ///< Where in its transform each of the n/`radix` pieces goes.
  Scale<Point> before;
  bool is_real;  ///< Whether `in` holds a real number for each element.

  __device__ Point load(std::int64_t fft_id, int i) const {
    const std::int64_t stride = n / radix * width, index = fft_id + (fft_id / stride * (radix - 1) + i) * stride;
    return before(is_real ? Point{reinterpret_cast<const RealOf<Point>*>(in)[index], 0} : in[index]);
  }

  __device__ void store(std::int64_t fft_id, int k, Point value) const {
    const std::int64_t piece = fft_id / width, matrix = piece / (n / radix);
    const unsigned start = __ldg(starts + (piece - matrix * (n / radix)));
    out[(matrix * n + start) * width + (fft_id - piece * width) + k * width] = value;
  }
};

/// e^(−2πi·j/n).
template <typename Point>
__device__ Point root_of(unsigned j, unsigned n) {
  const RealOf<Point> half_turns = static_cast<RealOf<Point>>(j) * (-2 / static_cast<RealOf<Point>>(n));
  Point root;
  if constexpr (sizeof(Point) == sizeof(float2)) {
    sincospif(half_turns, &root.y, &root.x);
  } else {
    sincospi(half_turns, &root.y, &root.x);
  }
  return root;
}

/// Merges each `radix` neighbouring transforms of length `l`, in place.
template <typename Point>
struct LaterOfLong {
  static constexpr Lanes load_lanes = Lanes::across, store_lanes = Lanes::across;

  Point* data;
  unsigned l, radix;
  std::int64_t width;
  Scale<Point> after;

  __device__ std::int64_t index(std::int64_t fft_id, int i) const {
    const std::int64_t stride = l * width;
    return fft_id + fft_id / stride * (radix - 1) * stride + i * stride;
  }
  __device__ Point load(std::int64_t fft_id, int i) const {
    const auto k = static_cast<unsigned>(fft_id / width % l);
    return data[index(fft_id, i)] * root_of<Point>(k * i, l * radix);
  }
  __device__ void store(std::int64_t fft_id, int k, Point value) const { data[index(fft_id, k)] = after(value); }
};

}  // namespace fftbook::ch25
