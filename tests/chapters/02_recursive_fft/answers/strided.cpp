// Nothing is copied: the recursion reads its samples with a stride, and joins its halves in place. The inverse is the
// conjugate of the forward transform of the conjugate.
#include <numbers>
#include <vector>

#include "recursive_fft.hpp"

namespace fftbook::ch02 {
namespace {

void forward(const Complex* x, std::size_t stride, Complex* y, std::size_t n) {
  if (n == 1) {
    y[0] = x[0];
    return;
  }
  const std::size_t m = n / 2;
  forward(x, 2 * stride, y, m);
  forward(x + stride, 2 * stride, y + m, m);
  for (std::size_t k = 0; k < m; ++k) {
    const Complex w = std::exp(Complex(0, -2.0 * k / n * std::numbers::pi));
    const Complex p = y[k];
    const Complex q = w * y[k + m];
    y[k] = p + q;
    y[k + m] = p - q;
  }
}

}  // namespace

void fft(std::span<const Complex> in, std::span<Complex> out, Direction direction) {
  if (direction == Direction::forward) return forward(in.data(), 1, out.data(), in.size());
  std::vector<Complex> mirrored;
  for (const Complex sample : in) mirrored.push_back(std::conj(sample));
  forward(mirrored.data(), 1, out.data(), in.size());
  for (Complex& bin : out) bin = std::conj(bin) / static_cast<double>(in.size());
}

}  // namespace fftbook::ch02
