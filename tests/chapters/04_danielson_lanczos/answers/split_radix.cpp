// Split radix, by recursion: the even samples make one half-length transform, and the odd ones two of a quarter.
#include <vector>

#include "01_naive_dft/naive_dft.hpp"
#include "danielson_lanczos.hpp"

namespace fftbook::ch04 {
namespace {

void split(const Complex* x, std::size_t stride, Complex* y, std::size_t n, Direction direction) {
  if (n == 1) y[0] = x[0];
  if (n == 2) {
    y[0] = x[0] + x[stride];
    y[1] = x[0] - x[stride];
  }
  if (n <= 2) return;
  const std::size_t quarter = n / 4;
  split(x, 2 * stride, y, 2 * quarter, direction);
  split(x + stride, 4 * stride, y + 2 * quarter, quarter, direction);
  split(x + 3 * stride, 4 * stride, y + 3 * quarter, quarter, direction);
  const Complex quarter_turn(0, direction == Direction::forward ? -1 : 1);
  for (std::size_t k = 0; k < quarter; ++k) {
    const Complex a = y[k + 2 * quarter] * ch01::twiddle(k, n, direction);
    const Complex b = y[k + 3 * quarter] * ch01::twiddle(3 * k, n, direction);
    y[k + 2 * quarter] = y[k] - (a + b);
    y[k + 3 * quarter] = y[k + quarter] - quarter_turn * (a - b);
    y[k] += a + b;
    y[k + quarter] += quarter_turn * (a - b);
  }
}

}  // namespace

void fft(std::span<Complex> data, Direction direction) {
  std::vector<Complex> samples(data.begin(), data.end());
  if (direction == Direction::inverse) {
    for (Complex& sample : samples) sample /= static_cast<double>(data.size());
  }
  split(samples.data(), 1, data.data(), data.size(), direction);
}

}  // namespace fftbook::ch04
