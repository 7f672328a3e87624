// Stockham's ordering, which goes back and forth between two arrays and needs no bit reversal.
#include <algorithm>
#include <vector>

#include "01_naive_dft/naive_dft.hpp"
#include "danielson_lanczos.hpp"

namespace fftbook::ch04 {

void fft(std::span<Complex> data, Direction direction) {
  std::vector<Complex> spare(data.size());
  std::span<Complex> from = data;
  std::span<Complex> to = spare;
  for (std::size_t m = data.size() / 2, s = 1; m >= 1; m /= 2, s *= 2) {
    for (std::size_t p = 0; p < m; ++p) {
      const Complex w = ch01::twiddle(p, 2 * m, direction);
      for (std::size_t q = 0; q < s; ++q) {
        const Complex a = from[q + s * p];
        const Complex b = from[q + s * (p + m)];
        to[q + s * 2 * p] = a + b;
        to[q + s * (2 * p + 1)] = (a - b) * w;
      }
    }
    std::swap(from, to);
  }
  const double divisor = direction == Direction::inverse ? static_cast<double>(data.size()) : 1;
  std::ranges::transform(from, data.begin(), [divisor](Complex value) { return value / divisor; });
}

}  // namespace fftbook::ch04
