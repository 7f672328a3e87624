// Padding to a power of two, the chirp from its own angle in double, and the inverse by conjugation.
#include "bluestein.hpp"

#include <algorithm>
#include <bit>
#include <numbers>

#include "core/roots.hpp"
#include "core/todo.hpp"

namespace fftbook::ch13 {

template <typename Real>
Convolver<Real>::Convolver(std::span<const Number> kernel)
    : plan_(kernel.size()), response_(kernel.size()), spare_(kernel.size()) {
  plan_.execute(kernel, response_, Direction::forward);
}

template <typename Real>
void Convolver<Real>::apply(std::span<Number> data) {
  std::vector<Number> bins(size());
  plan_.execute(data, bins, Direction::forward);
  std::ranges::transform(bins, response_, bins.begin(), std::multiplies());
  plan_.execute(bins, data, Direction::inverse);
}

std::vector<Complex> convolve(std::span<const Complex> a, std::span<const Complex> b) {
  std::vector<Complex> first(std::bit_ceil(a.size() + b.size())), second(first.size());
  std::ranges::copy(a, first.begin());
  std::ranges::copy(b, second.begin());
  Convolver<double>(first).apply(second);
  return {second.begin(), second.begin() + a.size() + b.size() - 1};
}

Complex chirp(std::size_t j, std::size_t n) {
  return std::polar(1.0, -std::numbers::pi * static_cast<double>(j * j % (2 * n)) / static_cast<double>(n));
}

template <typename Real>
std::vector<std::complex<Real>> Bluestein<Real>::kernel() const {
  std::vector<Number> h(padded_.size());
  for (std::size_t i = 0; i < h.size(); ++i) {
    const std::size_t distance = std::min(i, h.size() - i);
    if (distance < chirp_.size()) h[i] = std::conj(chirp_[distance]);
  }
  return h;
}

template <typename Real>
void Bluestein<Real>::execute(std::span<const Number> in, std::span<Number> out, Direction direction) {
  const bool back = direction == Direction::inverse;
  padded_.assign(padded_.size(), 0);
  for (std::size_t i = 0; i < in.size(); ++i) padded_[i] = (back ? std::conj(in[i]) : in[i]) * chirp_[i];
  convolver_.apply(padded_);
  for (std::size_t i = 0; i < out.size(); ++i) {
    const Number bin = chirp_[i] * padded_[i];
    out[i] = back ? std::conj(bin) / static_cast<Real>(out.size()) : bin;
  }
}

template <typename Real>
std::vector<std::complex<Real>> chirp_table(std::size_t n) {
  if (n == 0) throw std::invalid_argument("a transform needs at least one sample");
  std::vector<std::complex<Real>> table(n);
  for (std::size_t j = 0; j < n; ++j) table[j] = std::complex<Real>(chirp(j, n));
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
