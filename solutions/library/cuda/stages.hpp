/// @file
/// The parts that the GPU's plans are made of, beyond those of the chapters.
#pragma once

#include "25_gpu_flow/gpu_flow.hpp"
#include "fftbook/effort.hpp"

namespace fftbook::cuda {

using ch25::Axis;
using ch25::Call;
using ch25::Stage;

/// Bluestein's algorithm through global memory, for an axis with a prime factor that no block can hold.
template <typename Point>
Stage<Point> long_prime_stage(Axis axis);

/// The stage for any axis of an array.
template <typename Point>
Stage<Point> any_stage(Axis axis);

/// The stage for `count` transforms of that `length` that lie end to end. It must be its plan's only stage.
template <typename Point>
Stage<Point> only_stage(std::int64_t count, std::int64_t length, Effort effort);

/// Real transforms of any length, which lie end to end, by way of complex ones and a scratch array.
template <typename Point>
class RealRows {
 public:
  using Real = RealOf<Point>;

  /// It does `at_once` of the `rows` at a time.
  RealRows(std::int64_t rows, std::int64_t n, std::int64_t at_once, Effort effort);

  void forward(const Real* samples, Point* bins, cudaStream_t stream);
  void inverse(const Point* bins, Real* samples, cudaStream_t stream);

  [[nodiscard]] const std::string& method() const { return stage_.name; }

 private:
  /// Calls `work(row)` with the first row of each run of `at_once_`. The last run may overlap the one before.
  template <typename Work>
  void in_runs(const Work& work);

  /// For an odd length: all n bins of each row of a run, in the scratch array.
  void transform_reals(const Real* samples, cudaStream_t stream);

  std::int64_t rows_, n_, at_once_;
  Stage<Point> stage_;
  std::optional<DeviceBuffer<Point>> scratch_;
};

}  // namespace fftbook::cuda
