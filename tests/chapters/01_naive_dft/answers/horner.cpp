// A bin is a polynomial in one twiddle, which Horner's rule evaluates. The transform looks its twiddles up in a table.
#include <algorithm>
#include <numbers>
#include <vector>

#include "naive_dft.hpp"

namespace fftbook::ch01 {

Complex twiddle(std::size_t j, std::size_t n, Direction direction) {
  const Complex anticlockwise = std::polar(1.0, 2 * std::numbers::pi * j / n);
  return direction == Direction::inverse ? anticlockwise : std::conj(anticlockwise);
}

Complex bin(std::span<const Complex> in, std::size_t k, Direction direction) {
  const Complex w = twiddle(k, in.size(), direction);
  Complex value = 0;
  for (std::size_t j = in.size(); j-- > 0;) value = value * w + in[j];
  return value;
}

void dft(std::span<const Complex> in, std::span<Complex> out, Direction direction) {
  const std::size_t n = in.size();
  std::vector<Complex> table(n);
  for (std::size_t j = 0; j < n; ++j) table[j] = twiddle(j, n, direction);
  std::ranges::fill(out, 0);
  for (std::size_t j = 0; j < n; ++j) {
    const Complex sample = direction == Direction::inverse ? in[j] / static_cast<double>(n) : in[j];
    for (std::size_t k = 0; k < n; ++k) out[k] += sample * table[j * k % n];
  }
}

}  // namespace fftbook::ch01
