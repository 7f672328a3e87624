#include "reference/reference.hpp"

#include <fftw3.h>

#include <numbers>
#include <stdexcept>

namespace fftbook {

Signal reference_transform(const Signal& input, const Shape& shape) {
  if (input.size() < shape.extent()) throw std::logic_error("the shape does not fit its array");
  std::vector<std::complex<long double>> data(input.begin(), input.end());
  std::vector<int> axes(shape.axes.begin(), shape.axes.end());
  if (axes.empty()) axes.push_back(static_cast<int>(shape.n));
  const std::size_t distance = shape.distance != 0 ? shape.distance : shape.n;
  const bool forward = shape.direction == Direction::forward;

  // FFTW_ESTIMATE plans without touching the data.
  auto* array = reinterpret_cast<fftwl_complex*>(data.data());
  fftwl_plan plan = fftwl_plan_many_dft(static_cast<int>(axes.size()), axes.data(), static_cast<int>(shape.batch),  //
                                        array, nullptr, static_cast<int>(shape.stride), static_cast<int>(distance),
                                        array, nullptr, static_cast<int>(shape.stride), static_cast<int>(distance),
                                        forward ? FFTW_FORWARD : FFTW_BACKWARD, FFTW_ESTIMATE);
  fftwl_execute(plan);
  fftwl_destroy_plan(plan);

  Signal output = input;
  const long double scale = forward ? 1 : 1.0L / shape.n;
  for (std::size_t b = 0; b < shape.batch; ++b) {
    for (std::size_t j = 0; j < shape.n; ++j) {
      const std::size_t index = b * distance + j * shape.stride;
      output[index] = Complex(data[index] * scale);
    }
  }
  return output;
}

Signal reference_transform(const Signal& input) { return reference_transform(input, {.n = input.size()}); }

Complex reference_twiddle(std::size_t j, std::size_t n, Direction direction) {
  const long double angle = 2 * std::numbers::pi_v<long double> * (j % n) / n;
  return Complex(std::polar(1.0L, direction == Direction::forward ? -angle : angle));
}

std::vector<std::size_t> reference_bit_reversal(std::size_t n) {
  std::vector<std::size_t> order(n, 0);
  for (std::size_t i = 1; i < n; ++i) order[i] = order[i / 2] / 2 + (i % 2) * (n / 2);
  return order;
}

Signal in_bit_reversed_order(const Signal& input, std::size_t n) {
  const std::vector<std::size_t> order = reference_bit_reversal(n);
  Signal output(input.size());
  for (std::size_t i = 0; i < input.size(); ++i) output[i] = input[i - i % n + order[i % n]];
  return output;
}

}  // namespace fftbook
