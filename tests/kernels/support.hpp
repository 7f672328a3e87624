/// @file
/// The bound that every finished kernel must meet.
#pragma once

#include "16_gpu_large/given/as_transform.hpp"
#include "17_gpu_fusion/given/peer.hpp"
#include "gpu/device.hpp"
#include "plans/bounds.hpp"

namespace fftbook {

inline double gpu_bound_at(std::size_t n, Precision precision) { return 4 * accuracy_unit(precision, n); }

/// `make(batch)` gives a plan for the length `n`.
template <typename Point, typename Make>
void check_kernel(std::size_t n, const Make& make) {
  const BatchOf<Point> data(static_cast<int>(n), static_cast<int>(pooled_batch(n)), n);
  const auto plan = make(data.batch);
  const Signal input = download(data.in.data(), data.in.size());
  for (const Direction direction : {Direction::forward, Direction::inverse}) {
    INFO("N = ", n, " in ", std::string(name_of(data.precision)),
         std::string(direction == Direction::forward ? "" : ", inverse"));
    data.poison_output();
    plan.execute(data.in.data(), data.out.data(), data.batch, direction);
    const Signal expected = reference_transform(input, {n, pooled_batch(n), direction});
    CHECK(relative_error(download(data.out.data(), data.out.size()), expected) <= gpu_bound_at(n, data.precision));
  }
}

template <typename Point>
void check_plan(std::size_t n) {
  check_kernel<Point>(n, [n](int batch) { return ch16::Plan<Point>(static_cast<int>(n), batch); });
}

inline void check_bluestein(std::size_t n) {
  check_kernel<float2>(n, [n](int /*batch*/) { return ch17::Bluestein(static_cast<int>(n)); });
}

/// It is two transforms and a product, so their errors add up in squares.
inline void check_convolution(std::size_t n) {
  CAPTURE(n);
  const DeviceBatch data(static_cast<int>(n), 3, n);
  const Signal filter = random_signal(n, 1, Precision::float32);
  data.launch(ch17::as_transform(ch17::Convolution(filter)));
  CHECK(ch17::convolution_error(data, filter) <= std::sqrt(2) * gpu_bound_at(n, Precision::float32));
}

}  // namespace fftbook
