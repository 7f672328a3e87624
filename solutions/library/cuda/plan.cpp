// Chooses among chapter 15's one block, chapter 16's passes and chapter 17's Bluestein.

#include <algorithm>
#include <bit>
#include <optional>

#include "15_gpu_registers/gpu_registers.hpp"
#include "17_gpu_fusion/gpu_fusion.hpp"
#include "fftbook/fft_cuda.hpp"
#include "plans/arguments.hpp"

namespace fftbook::cuda {
namespace {

using library::parts_of;
using library::refuse;

template <typename Point>
void check_pointer(const std::string& name, const Point* pointer) {
  cudaPointerAttributes attributes{};
  if (pointer != nullptr) CUDA_CHECK(cudaPointerGetAttributes(&attributes, pointer));
  if (attributes.type == cudaMemoryTypeUnregistered) refuse("the " + name + " is not memory that the GPU can reach");
  if (reinterpret_cast<std::uintptr_t>(pointer) % alignof(Point) != 0) {
    refuse("the " + name + " is not aligned to " + std::to_string(alignof(Point)) + " bytes");
  }
}

}  // namespace

template <typename Point>
class Plan<Point>::Parts {
 public:
  Parts(const Lengths& shape, const PlanOptions& options)
      : size(library::checked_size(shape, options.batch)), batch_(static_cast<std::int64_t>(options.batch)) {
    const std::size_t n = product(shape);
    if (std::ranges::count(shape, n) == 0)
      refuse("the GPU's plan takes one length, not the shape " + library::to_string(shape));
    const bool is_power_of_two = std::has_single_bit(n);
    if (n > (is_power_of_two ? ch16::longest : 1 << 24)) {
      refuse("the GPU's plan takes lengths up to 2^24, and powers of two up to 2^30, not " + std::to_string(n));
    }
    n_ = static_cast<int>(n);
    if (n == 1 || ch15::fits<Point>(n)) return;
    if (is_power_of_two) {
      passes_.emplace(n_, batch_, options.effort == Effort::measure ? ch16::Effort::measure : ch16::Effort::estimate);
    } else if (std::is_same_v<Point, float2>) {
      bluestein_.emplace(n_);
    } else {
      refuse("the GPU's plan has no kernel in double for the length " + std::to_string(n) +
             ". Use float2, or a power of two");
    }
  }

  void run(const Point* in, Point* out, Direction direction, cudaStream_t stream) {
    const auto copy_to = [&](Point* place) {
      CUDA_CHECK(cudaMemcpyAsync(place, in, size * sizeof(Point), cudaMemcpyDeviceToDevice, stream));
      in = place;
    };
    if (n_ == 1) return in == out ? void() : copy_to(out);
    if (in == out) {
      if (!copy_) copy_.emplace(size);
      copy_to(copy_->data());
    }
    if (passes_) return passes_->execute(in, out, batch_, direction, stream);
    if constexpr (std::is_same_v<Point, float2>) {
      if (bluestein_) return bluestein_->execute(in, out, batch_, direction, stream);
    }
    ch15::fft(in, out, n_, batch_, direction, stream);
  }

  const std::size_t size;

 private:
  std::int64_t batch_;
  int n_ = 0;
  std::optional<ch16::Plan<Point>> passes_;
  std::optional<ch17::Bluestein> bluestein_;
  std::optional<DeviceBuffer<Point>> copy_;  ///< Of the input, once the plan has been used in place.
};

template <typename Point>
Plan<Point>::Plan(const Lengths& shape, const PlanOptions& options) : parts_(std::make_unique<Parts>(shape, options)) {}

template <typename Point>
Plan<Point>::Plan(Plan&&) noexcept = default;

template <typename Point>
Plan<Point>& Plan<Point>::operator=(Plan&&) noexcept = default;

template <typename Point>
Plan<Point>::~Plan() = default;

template <typename Point>
void Plan<Point>::execute(const Point* in, Point* out, Direction direction, cudaStream_t stream) {
  Parts& parts = parts_of(parts_);
  check_pointer("input", in);
  check_pointer("output", out);
  if (in != out && library::overlap(std::span(in, parts.size), std::span(out, parts.size))) {
    library::refuse_overlap("they must be the same array, or lie apart");
  }
  parts.run(in, out, direction, stream);
}

template <typename Point>
void Plan<Point>::execute(const DeviceBuffer<Point>& in, const DeviceBuffer<Point>& out, Direction direction,
                          cudaStream_t stream) {
  library::check_size("input", in.size(), size());
  library::check_size("output", out.size(), size());
  execute(in.data(), out.data(), direction, stream);
}

template <typename Point>
std::size_t Plan<Point>::size() const {
  return parts_of(parts_).size;
}

template class Plan<float2>;
template class Plan<double2>;

}  // namespace fftbook::cuda
