/// @file
/// The members of RealRows. An even length is chapter 12's packed transform, and an odd one is a whole complex one.
#pragma once

#include "elementwise.cuh"
#include "stages.hpp"

namespace fftbook::cuda {

template <typename Point>
void unpack_rows(const Point* packed, Point* bins, std::int64_t rows, std::int64_t m, cudaStream_t stream) {
  for_each_element(rows, m + 1, stream, [=] __device__(std::int64_t row, std::int64_t k) {
    const Point z = packed[row * m + (k == m ? 0 : k)], mirror = conjugate(packed[row * m + (k == 0 ? 0 : m - k)]);
    const Point i_odd = z - mirror;
    bins[row * (m + 1) + k] =
        RealOf<Point>{0.5} * (z + mirror + half_turn_root<Point>(k, m) * Point{i_odd.y, -i_odd.x});
  });
}

template <typename Point>
void pack_rows(const Point* bins, Point* packed, std::int64_t rows, std::int64_t m, cudaStream_t stream) {
  for_each_element(rows, m, stream, [=] __device__(std::int64_t row, std::int64_t k) {
    Point x = bins[row * (m + 1) + k], mirror = conjugate(bins[row * (m + 1) + m - k]);
    if (k == 0) x.y = mirror.y = 0;  // No real samples could have caused those parts.
    const Point odd = half_turn_root<Point>(-k, m) * (x - mirror);
    packed[row * m + k] = RealOf<Point>{0.5} * (x + mirror + Point{-odd.y, odd.x});
  });
}

template <typename Point>
void widen_rows(const RealOf<Point>* samples, Point* points, std::int64_t size, cudaStream_t stream) {
  for_each_element(1, size, stream, [=] __device__(std::int64_t, std::int64_t i) { points[i] = {samples[i], 0}; });
}

/// The Hartley transform of a real signal is the real parts of its bins less their imaginary parts. It is its own
/// inverse but for a factor of n, so an inverse of odd length can be a forward transform of reals.
template <typename Point>
void hartley_rows(const Point* bins, std::int64_t pitch, RealOf<Point>* values, std::int64_t rows, std::int64_t n,
                  RealOf<Point> factor, cudaStream_t stream) {
  for_each_element(rows, n, stream, [=] __device__(std::int64_t row, std::int64_t k) {
    const Point bin = bins[row * pitch + std::min(k, n - k)];
    values[row * n + k] = factor * (k == 0 ? bin.x : 2 * k < n ? bin.x - bin.y : bin.x + bin.y);
  });
}

template <typename Point>
void take_halves(const Point* whole, Point* bins, std::int64_t rows, std::int64_t n, cudaStream_t stream) {
  for_each_element(rows, n / 2 + 1, stream, [=] __device__(std::int64_t row, std::int64_t k) {
    bins[row * (n / 2 + 1) + k] = whole[row * n + k];
  });
}

template <typename Point>
RealRows<Point>::RealRows(std::int64_t rows, std::int64_t n, std::int64_t at_once, Effort effort)
    : rows_(rows), n_(n), at_once_(at_once), stage_(only_stage<Point>(at_once, n % 2 == 0 ? n / 2 : n, effort)) {}

template <typename Point>
template <typename Work>
void RealRows<Point>::in_runs(const Work& work) {
  if (!scratch_) scratch_.emplace(at_once_ * (n_ % 2 == 0 ? n_ / 2 : n_));
  for (std::int64_t row = 0; row < rows_; row += at_once_) work(std::min(row, rows_ - at_once_));
}

template <typename Point>
void RealRows<Point>::transform_reals(const Real* samples, cudaStream_t stream) {
  Point* const points = scratch_->data();
  if (!stage_.can_be_in_place)
    return stage_.run({reinterpret_cast<const Point*>(samples), points, {}, {}, stream, true});
  widen_rows(samples, points, at_once_ * n_, stream);
  stage_.run({points, points, {}, {}, stream});
}

template <typename Point>
void RealRows<Point>::forward(const Real* samples, Point* bins, cudaStream_t stream) {
  const std::int64_t m = n_ / 2;
  in_runs([&](std::int64_t row) {
    if (n_ % 2 == 0) {
      stage_.run({reinterpret_cast<const Point*>(samples + row * n_), scratch_->data(), {}, {}, stream});
      unpack_rows(scratch_->data(), bins + row * (m + 1), at_once_, m, stream);
    } else {
      transform_reals(samples + row * n_, stream);
      take_halves(scratch_->data(), bins + row * (m + 1), at_once_, n_, stream);
    }
  });
}

template <typename Point>
void RealRows<Point>::inverse(const Point* bins, Real* samples, cudaStream_t stream) {
  const std::int64_t m = n_ / 2;
  in_runs([&](std::int64_t row) {
    Real* const first = samples + row * n_;
    if (n_ % 2 == 0) {
      pack_rows(bins + row * (m + 1), scratch_->data(), at_once_, m, stream);
      stage_.run({scratch_->data(), reinterpret_cast<Point*>(first), Scale<Point>::before(Direction::inverse),
                  Scale<Point>::after(Direction::inverse, m), stream});
    } else {
      hartley_rows(bins + row * (m + 1), m + 1, first, at_once_, n_, 1 / static_cast<Real>(n_), stream);
      transform_reals(first, stream);
      hartley_rows(scratch_->data(), n_, first, at_once_, n_, 1, stream);
    }
  });
}

template class RealRows<float2>;
template class RealRows<double2>;

}  // namespace fftbook::cuda
