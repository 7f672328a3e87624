// The whole transform in one function, with cosines and sines in place of complex numbers. The helpers stay unwritten.
#include <cmath>
#include <numbers>

#include "core/todo.hpp"
#include "naive_dft.hpp"

namespace fftbook::ch01 {

Complex twiddle(std::size_t j, std::size_t n, Direction direction) {
  FFTBOOK_TODO("twiddle");
  return {};
}

Complex bin(std::span<const Complex> in, std::size_t k, Direction direction) {
  FFTBOOK_TODO("bin");
  return {};
}

void dft(std::span<const Complex> in, std::span<Complex> out, Direction direction) {
  const std::size_t size = in.size();
  const bool inverse = direction == Direction::inverse;
  for (std::size_t row = 0; row < size; ++row) {
    double re = 0;
    double im = 0;
    for (std::size_t column = 0; column < size; ++column) {
      const double theta = -2.0 * row * column * std::numbers::pi / size;
      const double c = std::cos(theta);
      const double s = inverse ? -std::sin(theta) : std::sin(theta);
      re += in[column].real() * c - in[column].imag() * s;
      im += in[column].real() * s + in[column].imag() * c;
    }
    out[row] = Complex(re, im) / (inverse ? static_cast<double>(size) : 1.0);
  }
}

}  // namespace fftbook::ch01
