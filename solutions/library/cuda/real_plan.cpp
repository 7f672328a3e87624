#include "23_gpu_spectrogram/gpu_spectrogram.hpp"
#include "cuda/arguments.hpp"
#include "cuda/stages.hpp"
#include "fftbook/fft_cuda.hpp"

namespace fftbook::cuda {

/// The last axis is real. The others are complex transforms of its n/2 + 1 bins.
template <typename Real>
class RealPlan<Real>::Parts {
 public:
  Parts(const Lengths& shape, const PlanOptions& options)
      : size(checked_size(shape, options.batch)),
        n(shape.back()),
        bins(size / n * (n / 2 + 1)),
        rows_(static_cast<std::int64_t>(size / n)),
        has_others_(product(shape) > n),
        last_(rows_, static_cast<std::int64_t>(n),
              has_others_  ? (rows_ + 3) / 4
              : n % 2 == 0 ? rows_
                           : (rows_ + 1) / 2,
              options.effort) {
    if (has_others_) {
      others_.emplace(Lengths(shape.begin(), shape.end() - 1), options.batch, n / 2 + 1, any_stage<Point>);
      between_.emplace(bins);
    }
    // Chapter 23's two passes have a scratch array of their own, for which a shape has no room.
    if (std::is_same_v<Real, float> && ch23::RealFft::can_do(n) && (!has_others_ || ch15::fits<float2>(n / 2)))
      fused_.emplace(static_cast<int>(n));
  }

  void forward(const Real* samples, Point* out, cudaStream_t stream) {
    Point* const first = others_ ? between_->data() : out;
    if constexpr (std::is_same_v<Real, float>) {
      if (fused_) fused_->execute(samples, first, rows_, stream);
    }
    if (!fused_) last_.forward(samples, first, stream);
    if (others_) others_->execute(first, out, Direction::forward, stream);
  }

  void inverse(const Point* in, Real* samples, cudaStream_t stream) {
    if (others_) others_->execute(in, between_->data(), Direction::inverse, stream);
    last_.inverse(others_ ? between_->data() : in, samples, stream);
  }

  [[nodiscard]] std::string method() const {
    return "real, by " + last_.method() + (others_ ? ", then " + others_->method() : "");
  }

  void check(const Real* samples, const Point* its_bins) const {
    check_pointer<Point>("array of samples", samples);
    check_pointer<Point>("array of bins", its_bins);
    if (library::overlap(std::span(samples, size), std::span(its_bins, bins)))
      library::refuse_overlap("they must lie apart");
  }

  const std::size_t size, n, bins;

 private:
  std::int64_t rows_;
  bool has_others_;
  RealRows<Point> last_;
  std::optional<ch23::RealFft> fused_;
  std::optional<ch25::Plan<Point>> others_;
  std::optional<DeviceBuffer<Point>> between_;  ///< The bins of the last axis alone.
};

template <typename Real>
RealPlan<Real>::RealPlan(const Lengths& shape, const PlanOptions& options)
    : parts_(std::make_unique<Parts>(shape, options)) {}

template <typename Real>
RealPlan<Real>::RealPlan(RealPlan&&) noexcept = default;

template <typename Real>
RealPlan<Real>& RealPlan<Real>::operator=(RealPlan&&) noexcept = default;

template <typename Real>
RealPlan<Real>::~RealPlan() = default;

template <typename Real>
void RealPlan<Real>::forward(const Real* samples, Point* bins, cudaStream_t stream) {
  parts_of(parts_).check(samples, bins);
  parts_->forward(samples, bins, stream);
}

template <typename Real>
void RealPlan<Real>::inverse(const Point* bins, Real* samples, cudaStream_t stream) {
  parts_of(parts_).check(samples, bins);
  parts_->inverse(bins, samples, stream);
}

template <typename Real>
void RealPlan<Real>::forward(const DeviceBuffer<Real>& samples, const DeviceBuffer<Point>& its_bins,
                             cudaStream_t stream) {
  library::check_size("samples", samples.size(), size());
  library::check_size("bins", its_bins.size(), bins());
  forward(samples.data(), its_bins.data(), stream);
}

template <typename Real>
void RealPlan<Real>::inverse(const DeviceBuffer<Point>& its_bins, const DeviceBuffer<Real>& samples,
                             cudaStream_t stream) {
  library::check_size("samples", samples.size(), size());
  library::check_size("bins", its_bins.size(), bins());
  inverse(its_bins.data(), samples.data(), stream);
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
std::string RealPlan<Real>::method() const {
  return parts_of(parts_).method();
}

template class RealPlan<float>;
template class RealPlan<double>;

}  // namespace fftbook::cuda
