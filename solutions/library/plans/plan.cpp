#include "arguments.hpp"
#include "axes.hpp"

namespace fftbook {

using library::parts_of;

template <typename Real>
class Plan<Real>::Parts {
 public:
  Parts(const Lengths& shape, const PlanOptions& options) : Parts(shape, options, library::Planner<Real>(options)) {}

  void run(const Number* in, Number* out, Direction direction) const {
    if (is_plain_) return line_->run(in, out, lines_, scratch_.of(0), direction);
    run_axes(in, out, direction);
  }

  [[nodiscard]] std::size_t bytes() const {
    return sizeof(*this) + line_->needs.table_bytes + axes_.needs.table_bytes + scratch_.bytes();
  }

  const std::size_t size;
  std::string method;

 private:
  Parts(const Lengths& shape, const PlanOptions& options, library::Planner<Real> planner)
      : size(options.batch * product(shape)),
        length_(shape.back()),
        lines_(size / length_),
        threads_(lines_ == 1 ? 1 : options.threads),
        line_(planner.line(length_, lines_, product(shape))),
        axes_(shape, options.batch, planner),
        scratch_(std::max(line_->needs.scratch, axes_.needs.scratch),
                 axes_.all().empty() ? std::min(threads_, lines_) : threads_),
        is_plain_(threads_ == 1 && axes_.all().empty()) {
    method = planner.method();
  }

  [[gnu::noinline]] void run_axes(const Number* in, Number* out, Direction direction) const {
    auto axes = axes_.all();
    const std::size_t planes = axes.empty() ? 0 : axes.front().matrices;
    if (planes > 0 && (planes % threads_ == 0 || planes >= 4 * threads_)) {
      // Each thread has planes of its own, and does a plane's columns while its rows are still in the cache.
      const auto& plane = axes.front();
      library::share_out(planes, threads_, [&](std::size_t first, std::size_t last, std::size_t share) {
        const std::size_t area = plane.rows * plane.columns;
        for (std::size_t start = first * area; start < last * area; start += area) {
          line_->run(in + start, out + start, plane.rows, scratch_.of(share), direction);
          plane.transform->run_all({out + start, length_}, {out + start, length_}, scratch_.of(share), direction);
        }
      });
      axes = axes.subspan(1);
    } else {
      library::share_out(lines_, threads_, [&](std::size_t first, std::size_t last, std::size_t share) {
        line_->run(in + first * length_, out + first * length_, last - first, scratch_.of(share), direction);
      });
    }
    library::Axes<Real>::run(axes, out, out, threads_, scratch_, direction);
  }

  std::size_t length_, lines_;  ///< Of the last axis.
  std::size_t threads_;         ///< Among which the lines and the tiles are shared.
  library::LinePointer<Real> line_;
  library::Axes<Real> axes_;
  library::Scratch<Real> scratch_;
  bool is_plain_;
};

template <typename Real>
Plan<Real>::Plan(const Lengths& shape, const PlanOptions& options) {
  const PlanOptions checked = library::checked_options(options, library::checked_size(shape, options.batch));
  Lengths long_axes = shape;
  while (long_axes.size() > 1 && long_axes.back() == 1) long_axes.pop_back();
  parts_ = std::make_unique<Parts>(long_axes, checked);
}

template <typename Real>
Plan<Real>::Plan(Plan&&) noexcept = default;

template <typename Real>
Plan<Real>& Plan<Real>::operator=(Plan&&) noexcept = default;

template <typename Real>
Plan<Real>::~Plan() = default;

template <typename Real>
void Plan<Real>::execute(std::span<const Number> in, std::span<Number> out, Direction direction) {
  const Parts& parts = parts_of(parts_);
  library::check_size("input", in.size(), parts.size);
  library::check_size("output", out.size(), parts.size);
  if (library::overlap(in, out) && in.data() != out.data()) {
    library::refuse_overlap("they must be the same array, or lie apart");
  }
  parts.run(in.data(), out.data(), direction);
}

template <typename Real>
std::size_t Plan<Real>::size() const {
  return parts_of(parts_).size;
}

template <typename Real>
std::size_t Plan<Real>::bytes() const {
  return parts_of(parts_).bytes();
}

template <typename Real>
const std::string& Plan<Real>::method() const {
  return parts_of(parts_).method;
}

template class Plan<float>;
template class Plan<double>;

}  // namespace fftbook
