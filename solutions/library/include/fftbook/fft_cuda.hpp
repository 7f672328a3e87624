/// @file
/// The workbook's finished transforms for the GPU. Link to `fftbook::fft_cuda`. docs/library.md is the manual.
///
/// Any C++20 compiler can read this header. Forward is unscaled, and the inverse divides by N.
#pragma once

#include <cuda_runtime.h>

#include <memory>
#include <string>
#include <type_traits>

#include "core/direction.hpp"
#include "core/error.hpp"
#include "core/lengths.hpp"
#include "effort.hpp"
#include "gpu/device_buffer.hpp"

namespace fftbook::cuda {

struct PlanOptions {
  std::size_t batch = 1;  ///< How many arrays of the plan's shape lie end to end.
  Effort effort = Effort::estimate;
};

/// A transform of complex numbers on the current device. `Point` is `float2` or `double2`. It may have working space,
/// so use it on one stream at a time.
template <typename Point>
class Plan {
 public:
  /// The first plan for most lengths takes about a second to compile its kernel, which is then kept on disk.
  /// @param shape one length or more, the slowest first. Each is at most 2²⁹, or 2³⁰ with no prime factor above 31.
  /// @param options see PlanOptions.
  /// @throws std::invalid_argument if the shape or the batch is bad.
  /// @throws Error if there is no GPU, or its memory runs out.
  explicit Plan(const Lengths& shape, const PlanOptions& options = {});

  Plan(Plan&&) noexcept;
  Plan& operator=(Plan&&) noexcept;
  ~Plan();

  /// Launches the transform on `stream`, and does not wait for it. Each pointer is to size() elements that the device
  /// can reach. They may be the same, which at long lengths costs a copy.
  /// @throws std::invalid_argument if the device cannot reach one, or if they overlap in part.
  void execute(const Point* in, Point* out, Direction direction, cudaStream_t stream = nullptr);

  /// @throws std::invalid_argument unless both have size() elements.
  void execute(const DeviceBuffer<Point>& in, const DeviceBuffer<Point>& out, Direction direction,
               cudaStream_t stream = nullptr);

  /// The elements of the whole batch.
  [[nodiscard]] std::size_t size() const;

  /// The passes, in words. They may change from one version to the next.
  [[nodiscard]] std::string method() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

/// A transform of real samples on the current device. `Real` is `float` or `double`. The bins have the samples' shape,
/// except that the last length n becomes n/2 + 1. Use it on one stream at a time.
template <typename Real>
class RealPlan {
 public:
  using Point = std::conditional_t<std::is_same_v<Real, float>, float2, double2>;

  /// `shape` is that of the samples. Otherwise it is as for a Plan.
  explicit RealPlan(const Lengths& shape, const PlanOptions& options = {});

  RealPlan(RealPlan&&) noexcept;
  RealPlan& operator=(RealPlan&&) noexcept;
  ~RealPlan();

  /// Launches the transform on `stream`, and does not wait for it.
  /// @throws std::invalid_argument if the device cannot reach an array, if one is not aligned as a `Point` is, or if
  /// they overlap.
  void forward(const Real* samples, Point* bins, cudaStream_t stream = nullptr);

  /// Leaves `bins` as they are, and ignores imaginary parts that no real samples could have caused.
  /// @throws std::invalid_argument as forward() does.
  void inverse(const Point* bins, Real* samples, cudaStream_t stream = nullptr);

  /// @throws std::invalid_argument unless the buffers have size() and bins() elements.
  void forward(const DeviceBuffer<Real>& samples, const DeviceBuffer<Point>& bins, cudaStream_t stream = nullptr);
  void inverse(const DeviceBuffer<Point>& bins, const DeviceBuffer<Real>& samples, cudaStream_t stream = nullptr);

  /// The samples of the whole batch.
  [[nodiscard]] std::size_t size() const;

  /// The bins of the whole batch.
  [[nodiscard]] std::size_t bins() const;

  /// As for a Plan.
  [[nodiscard]] std::string method() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace fftbook::cuda
