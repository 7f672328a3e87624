#include "reference/transfer.hpp"

#include <algorithm>
#include <set>

#include "gpu/device.hpp"

namespace fftbook {
namespace {

/// Copies `pattern` into `buffer` over and over, doubling the filled part each time.
template <typename Point>
void fill_with(const DeviceBuffer<Point>& buffer, const Signal& pattern) {
  const std::vector<Point> start = to_points<Point>(pattern);
  CUDA_CHECK(cudaMemcpy(buffer.data(), start.data(), start.size() * sizeof(Point), cudaMemcpyHostToDevice));
  for (std::size_t filled = start.size(); filled < buffer.size(); filled *= 2) {
    const std::size_t count = std::min(filled, buffer.size() - filled);
    CUDA_CHECK(cudaMemcpy(buffer.data() + filled, buffer.data(), count * sizeof(Point), cudaMemcpyDeviceToDevice));
  }
  // Neither kind of copy waits for its end, and the buffer may be used next in another stream.
  CUDA_CHECK(cudaStreamSynchronize(nullptr));
}

template <typename Point>
Signal signal_of(std::span<const Point> values) {
  Signal signal;
  signal.reserve(values.size());
  for (const Point value : values) signal.emplace_back(value.x, value.y);
  return signal;
}

}  // namespace

template <typename Point>
std::vector<Point> to_points(std::span<const Complex> signal) {
  using Real = decltype(Point::x);
  std::vector<Point> values;
  values.reserve(signal.size());
  for (const Complex value : signal)
    values.push_back({static_cast<Real>(value.real()), static_cast<Real>(value.imag())});
  return values;
}

Signal to_signal(std::span<const float2> values) { return signal_of(values); }
Signal to_signal(std::span<const double2> values) { return signal_of(values); }

template <typename Point>
Signal download(const Point* data, std::size_t count) {
  finish();
  std::vector<Point> values(count);
  CUDA_CHECK(cudaMemcpy(values.data(), data, count * sizeof(Point), cudaMemcpyDeviceToHost));
  return to_signal(values);
}

template <typename Point>
BatchOf<Point>::BatchOf(int length, int transforms, std::uint64_t seed)
    : n(length), batch(transforms), in(static_cast<std::size_t>(n) * batch), out(in.size()) {
  // A prime, so that the repeats never line up with the transforms.
  constexpr std::size_t pattern_length = 1'000'003;
  fill_with(in, random_signal(std::min(in.size(), pattern_length), seed, precision));
  poison_output();
}

template <typename Point>
void BatchOf<Point>::poison_output() const {
  fill_with(out, {poison});
}

template <typename Point>
double BatchOf<Point>::error() const {
  return error_as([](const Signal& input) { return reference_transform(input); });
}

template <typename Point>
double BatchOf<Point>::error_as(const std::function<Signal(const Signal&)>& right) const {
  double worst = 0;
  for (const std::size_t b : std::set{0, batch / 2, batch - 1}) {
    const Signal expected = right(download(in.data() + b * n, n));
    worst = std::max(worst, relative_error(download(out.data() + b * n, n), expected));
  }
  return worst;
}

template std::vector<float2> to_points(std::span<const Complex>);
template std::vector<double2> to_points(std::span<const Complex>);
template Signal download(const float2*, std::size_t);
template Signal download(const double2*, std::size_t);
template class BatchOf<float2>;
template class BatchOf<double2>;

}  // namespace fftbook
