// Chapter 13: convolution, and any length. README.md is the lesson, and bluestein.hpp says what each function must do.
#include "bluestein.hpp"

#include <algorithm>
#include <numbers>

#include "core/roots.hpp"
#include "core/todo.hpp"

namespace fftbook::ch13 {

template <typename Real>
Convolver<Real>::Convolver(std::span<const Number> kernel)
    : plan_(kernel.size()), response_(kernel.size()), spare_(kernel.size()) {
  // STEP circular: transform the kernel, once for all signals.
  FFTBOOK_TODO("circular");
  // END STEP
}

template <typename Real>
void Convolver<Real>::apply(std::span<Number> data) {
  // STEP circular: transform, multiply bin by bin, and transform back.
  FFTBOOK_TODO("circular");
  // END STEP
}

std::vector<Complex> convolve(std::span<const Complex> a, std::span<const Complex> b) {
  // STEP linear: pad both with zeros until nothing can wrap round, and convolve them circularly.
  FFTBOOK_TODO("linear");
  return {};
  // END STEP
}

Complex chirp(std::size_t j, std::size_t n) {
  // STEP chirp: go j² steps round a circle of 2n.
  FFTBOOK_TODO("chirp");
  return {};
  // END STEP
}

template <typename Real>
std::vector<std::complex<Real>> Bluestein<Real>::kernel() const {
  // STEP bluestein: lay the chirp's conjugate out both ways from index 0, with zeros between the two ends.
  FFTBOOK_TODO("bluestein");
  return {};
  // END STEP
}

template <typename Real>
void Bluestein<Real>::execute(std::span<const Number> in, std::span<Number> out, Direction direction) {
  // STEP bluestein: multiply by the chirp, convolve, multiply by the chirp again, and handle the inverse.
  FFTBOOK_TODO("bluestein");
  // END STEP
}

template <typename Real>
std::vector<std::complex<Real>> chirp_table(std::size_t n) {
  if (n == 0) throw std::invalid_argument("a transform needs at least one sample");
  std::vector<std::complex<Real>> table(n, 1);  // Every chirp starts at 1.
  for (std::size_t j = 1; j < n; ++j) table[j] = std::complex<Real>(chirp(j, n));
  return table;
}

template <typename Real>
Bluestein<Real>::Bluestein(std::size_t n)
    : chirp_(chirp_table<Real>(n)), padded_(padded_length(2 * n - 1)), convolver_(kernel()) {}

// Other files see only the header, so the templates are compiled here for both precisions.
template class Convolver<float>;
template class Convolver<double>;
template class Bluestein<float>;
template class Bluestein<double>;

}  // namespace fftbook::ch13
