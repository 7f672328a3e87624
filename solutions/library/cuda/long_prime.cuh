/// @file
/// Chapter 13's algorithm in five steps, on a few of an axis's lines at a time.
#pragma once

#include "elementwise.cuh"
#include "stages.hpp"

namespace fftbook::cuda {

template <typename Point>
class LongPrime {
 public:
  explicit LongPrime(Axis axis) : axis_(axis), lines_(axis.count * axis.width), chirp_(axis.n) {
    // On a card the first smooth length has a stage. The emulator has kernels for only a few.
    for (m_ = 2 * axis.n - 3; !stage_;) {
      m_ = static_cast<std::int64_t>(next_smooth(m_ + 1, 7));
      if (m_ > 16 * axis.n) throw Error("this card has no kernel for the length " + std::to_string(axis.n));
      at_once_ = std::max<std::int64_t>(1, std::min<std::int64_t>(lines_ * axis.n / 8, 1 << 24) / m_);
      stage_ = ch25::stage_for<Point>({at_once_, m_, 1});
    }
    samples_ = DeviceBuffer<Point>(at_once_ * m_);
    bins_ = DeviceBuffer<Point>(at_once_ * m_);
    spectrum_ = DeviceBuffer<Point>(m_);
    make_tables();
  }

  void make_tables() const {
    const std::int64_t n = axis_.n, m = m_;
    Point *const chirp = chirp_.data(), *const filter = samples_.data();
    for_each_element(1, n, nullptr, [=] __device__(std::int64_t, std::int64_t j) {
      chirp[j] = half_turn_root<Point>(j * j % (2 * n), n);
    });
    for_each_element(at_once_, m, nullptr, [=] __device__(std::int64_t line, std::int64_t place) {
      const std::int64_t lag = std::min(place, m - place);
      filter[line * m + place] = lag < n ? conjugate(chirp[lag]) : Point{0, 0};
    });
    stage_->run({filter, bins_.data(), {}, {}, nullptr});
    CUDA_CHECK(cudaMemcpy(spectrum_.data(), bins_.data(), spectrum_.bytes(), cudaMemcpyDeviceToDevice));
    CUDA_CHECK(cudaStreamSynchronize(nullptr));  // The plan may be used next on any stream.
  }

  void run(const Call<Point>& call) const {
    const std::int64_t n = axis_.n, width = axis_.width, m = m_;
    const Point *const in = call.in, *const chirp = chirp_.data(), *const spectrum = spectrum_.data();
    Point *const out = call.out, *const samples = samples_.data(), *const bins = bins_.data();
    const Scale<Point> before = call.before, after = call.after;
    for (std::int64_t first = 0; first < lines_; first += at_once_) {
      const std::int64_t count = std::min(at_once_, lines_ - first);
      for_each_element(at_once_, m, call.stream, [=] __device__(std::int64_t line, std::int64_t j) {
        const std::int64_t id = first + line, index = id + (id / width * (n - 1) + j) * width;
        samples[line * m + j] = line < count && j < n ? before(in[index]) * chirp[j] : Point{0, 0};
      });
      stage_->run({samples, bins, {}, {}, call.stream});
      for_each_element(count, m, call.stream, [=] __device__(std::int64_t line, std::int64_t k) {
        bins[line * m + k] = bins[line * m + k] * spectrum[k];
      });
      stage_->run({bins, samples, Scale<Point>::before(Direction::inverse), Scale<Point>::after(Direction::inverse, m),
                   call.stream});
      for_each_element(count, n, call.stream, [=] __device__(std::int64_t line, std::int64_t k) {
        const std::int64_t id = first + line;
        out[id + (id / width * (n - 1) + k) * width] = after(samples[line * m + k] * chirp[k]);
      });
    }
  }

  [[nodiscard]] std::string name() const {
    return std::to_string(axis_.n) + " by Bluestein's algorithm on " + stage_->name;
  }

 private:
  Axis axis_;
  std::int64_t lines_, m_ = 0, at_once_ = 1;
  std::optional<Stage<Point>> stage_;
  DeviceBuffer<Point> chirp_, spectrum_{0}, samples_{0}, bins_{0};
};

template <typename Point>
Stage<Point> long_prime_stage(Axis axis) {
  const auto parts = std::make_shared<LongPrime<Point>>(axis);
  return {parts->name(), [parts](const Call<Point>& call) { parts->run(call); }};
}

template Stage<float2> long_prime_stage(Axis);
template Stage<double2> long_prime_stage(Axis);

}  // namespace fftbook::cuda
