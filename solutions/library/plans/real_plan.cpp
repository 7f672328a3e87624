#include "arguments.hpp"
#include "axes.hpp"
#include "transforms/real_line.hpp"

namespace fftbook {

using library::parts_of;

template <typename Real>
class RealPlan<Real>::Parts {
 public:
  Parts(const Lengths& shape, const PlanOptions& options) : Parts(shape, options, library::Planner<Real>(options)) {}

  void check(std::span<const Real> samples, std::span<const Number> spectrum) const {
    library::check_size("samples", samples.size(), size);
    library::check_size("bins", spectrum.size(), bins);
    if (library::overlap(samples, spectrum)) library::refuse_overlap("a real transform does not work in place");
  }

  void forward(const Real* in, Number* out) const {
    library::share_out(lines_, threads_, [&](std::size_t first, std::size_t last, std::size_t share) {
      line_.forward(in + first * length_, out + first * (length_ / 2 + 1), last - first, scratch_.of(share));
    });
    if (!axes_.all().empty()) library::Axes<Real>::run(axes_.all(), out, out, threads_, scratch_, Direction::forward);
  }

  void inverse(const Number* in, Real* out) const {
    if (!axes_.all().empty()) {
      library::Axes<Real>::run(axes_.all(), in, copy_.of(0), threads_, scratch_, Direction::inverse);
      in = copy_.of(0);
    }
    library::share_out(lines_, threads_, [&](std::size_t first, std::size_t last, std::size_t share) {
      line_.inverse(in + first * (length_ / 2 + 1), out + first * length_, last - first, scratch_.of(share));
    });
  }

  [[nodiscard]] std::size_t bytes() const {
    return sizeof(*this) + line_.needs.table_bytes + axes_.needs.table_bytes + scratch_.bytes() + copy_.bytes();
  }

  const std::size_t size, bins;
  std::string method;

 private:
  Parts(const Lengths& shape, const PlanOptions& options, library::Planner<Real> planner)
      : size(options.batch * product(shape)),
        bins(options.batch * product(of_bins(shape))),
        length_(shape.back()),
        lines_(size / length_),
        threads_(lines_ == 1 ? 1 : options.threads),
        line_(length_, planner.widths(),
              planner.line(library::complex_length_for(length_), lines_, product(shape) / (length_ % 2 == 0 ? 2 : 1))),
        axes_(of_bins(shape), options.batch, planner),
        scratch_(std::max(line_.needs.scratch, axes_.needs.scratch),
                 axes_.all().empty() ? std::min(threads_, lines_) : threads_),
        copy_(axes_.all().empty() ? 0 : bins) {
    method = planner.method();
  }

  static Lengths of_bins(Lengths shape) {
    shape.back() = shape.back() / 2 + 1;
    return shape;
  }

  std::size_t length_, lines_;  ///< Of the last axis.
  std::size_t threads_;         ///< Among which the lines and the tiles are shared.
  library::RealLine<Real> line_;
  library::Axes<Real> axes_;
  library::Scratch<Real> scratch_;
  library::Scratch<Real> copy_;  ///< An inverse does its columns here, since the bins are not its own to change.
};

template <typename Real>
RealPlan<Real>::RealPlan(const Lengths& shape, const PlanOptions& options)
    : parts_(std::make_unique<Parts>(shape,
                                     library::checked_options(options, library::checked_size(shape, options.batch)))) {}

template <typename Real>
RealPlan<Real>::RealPlan(RealPlan&&) noexcept = default;

template <typename Real>
RealPlan<Real>& RealPlan<Real>::operator=(RealPlan&&) noexcept = default;

template <typename Real>
RealPlan<Real>::~RealPlan() = default;

template <typename Real>
void RealPlan<Real>::forward(std::span<const Real> samples, std::span<Number> bins) {
  parts_of(parts_).check(samples, bins);
  parts_->forward(samples.data(), bins.data());
}

template <typename Real>
void RealPlan<Real>::inverse(std::span<const Number> bins, std::span<Real> samples) {
  parts_of(parts_).check(samples, bins);
  parts_->inverse(bins.data(), samples.data());
}

template <typename Real>
std::size_t RealPlan<Real>::size() const {
  return parts_of(parts_).size;
}

template <typename Real>
std::size_t RealPlan<Real>::bins() const {
  return parts_of(parts_).bins;
}

template <typename Real>
std::size_t RealPlan<Real>::bytes() const {
  return parts_of(parts_).bytes();
}

template <typename Real>
const std::string& RealPlan<Real>::method() const {
  return parts_of(parts_).method;
}

template class RealPlan<float>;
template class RealPlan<double>;

}  // namespace fftbook
