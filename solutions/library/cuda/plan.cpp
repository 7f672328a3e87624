#include <algorithm>

#include "cuda/arguments.hpp"
#include "cuda/stages.hpp"
#include "fftbook/fft_cuda.hpp"

namespace fftbook::cuda {

template <typename Point>
class Plan<Point>::Parts {
 public:
  Parts(const Lengths& shape, const PlanOptions& options)
      : size(checked_size(shape, options.batch)),
        plan(shape, static_cast<std::int64_t>(options.batch), 1, [&](Axis axis) {
          const bool is_alone = std::ranges::count(shape, product(shape)) > 0;
          return is_alone ? only_stage<Point>(axis.count, axis.n, options.effort) : any_stage<Point>(axis);
        }) {}

  const std::size_t size;
  ch25::Plan<Point> plan;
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
  check_pointer<Point>("input", in);
  check_pointer<Point>("output", out);
  if (in != out && library::overlap(std::span(in, parts.size), std::span(out, parts.size))) {
    library::refuse_overlap("they must be the same array, or lie apart");
  }
  parts.plan.execute(in, out, direction, stream);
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

template <typename Point>
std::string Plan<Point>::method() const {
  return parts_of(parts_).plan.method();
}

template class Plan<float2>;
template class Plan<double2>;

}  // namespace fftbook::cuda
