/// @file
/// Test signals on their way to the device and back.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "gpu/device_buffer.hpp"
#include "reference/reference.hpp"

namespace fftbook {

/// The signature that the GPU chapters' transforms share. A `Point` is `float2` or `double2`.
template <typename Point>
using TransformOf = std::function<void(const Point* in, Point* out, int n, int batch, Direction direction)>;
using DeviceTransform = TransformOf<float2>;

template <typename Point>
std::vector<Point> to_points(std::span<const Complex> signal);

inline std::vector<float2> to_float2(std::span<const Complex> signal) { return to_points<float2>(signal); }
Signal to_signal(std::span<const float2> values);
Signal to_signal(std::span<const double2> values);

/// Waits for the device, and fetches `count` elements from the device pointer `data`.
template <typename Point>
Signal download(const Point* data, std::size_t count);

/// Random input and room for the output of `batch` transforms of length `n`, both on the device.
template <typename Point>
class BatchOf {
 public:
  static constexpr Precision precision = precision_of<decltype(Point::x)>;

  /// The output starts as poison.
  BatchOf(int length, int transforms, std::uint64_t seed);

  const int n;
  const int batch;
  DeviceBuffer<Point> in;
  DeviceBuffer<Point> out;

  /// Wipes out an earlier result, so that it cannot pass for the next one.
  void poison_output() const;

  /// Launches the forward transform, and does not wait for it.
  void launch(const TransformOf<Point>& transform) const {
    transform(in.data(), out.data(), n, batch, Direction::forward);
  }

  /// The relative error of `out` as the forward transform of `in`: the worst of the first, middle and last transforms.
  [[nodiscard]] double error() const;

  /// The same, for whatever `right` makes of each input.
  [[nodiscard]] double error_as(const std::function<Signal(const Signal&)>& right) const;
};

using DeviceBatch = BatchOf<float2>;

}  // namespace fftbook
