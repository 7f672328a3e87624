/// @file
/// The workbook's finished transforms for the GPU. Link to `fftbook::fft_cuda`. docs/library.md is the manual.
///
/// Any C++20 compiler can read this header. Forward is unscaled, and the inverse divides by N.
#pragma once

#include <cuda_runtime.h>

#include <memory>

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
  /// @param shape one length. In `float2` it is any up to 2²⁴, or a power of two up to 2³⁰. In `double2` it is a power
  /// of two, or another length that chapter 15 has a kernel for.
  /// @param options see PlanOptions.
  /// @throws std::invalid_argument if the shape or the batch is bad.
  /// @throws Error if there is no GPU, or its memory runs out.
  explicit Plan(const Lengths& shape, const PlanOptions& options = {});

  Plan(Plan&&) noexcept;
  Plan& operator=(Plan&&) noexcept;
  ~Plan();

  /// Launches the transform on `stream`, and does not wait for it. Each pointer is to size() elements that the device
  /// can reach. They may be the same, which costs a copy.
  /// @throws std::invalid_argument if the device cannot reach one, or if they overlap in part.
  void execute(const Point* in, Point* out, Direction direction, cudaStream_t stream = nullptr);

  /// @throws std::invalid_argument unless both have size() elements.
  void execute(const DeviceBuffer<Point>& in, const DeviceBuffer<Point>& out, Direction direction,
               cudaStream_t stream = nullptr);

  /// The elements of the whole batch.
  [[nodiscard]] std::size_t size() const;

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace fftbook::cuda
