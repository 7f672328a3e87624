// Chapter 12's packing, on vectors. N real samples are read as H = N/2 complex ones, whose transform is Z. With
// a = Z[k], b = conj(Z[H − k]) and A[k] = (1 − i·w^k)/2:
//
//   X[k] = b + A[k]·(a − b),   X[H − k] = conj(a − A[k]·(a − b)).
//
// The same two lines, with A[k] conjugated, lead from X back to Z. An odd N has no half, and takes a complex transform.

#include "real_line.hpp"

#include <algorithm>

#include "core/roots.hpp"

namespace fftbook::library {

template <typename Real>
RealLine<Real>::RealLine(std::size_t n, Widths<Real> widths, LinePointer<Real> inner)
    : needs(inner->needs), n_(n), widths_(widths), inner_(std::move(inner)) {
  needs.scratch += round_up(complex_length_for(n), per_line<Real>);
  if (n % 2 == 1) return;
  const ManyRoots roots(n);
  weights_.resize(n / 4 + 1);  // A kernel may read one real too many.
  for (std::size_t k = 1; k <= n / 4; ++k) {
    const std::complex<long double> w = roots.power<long double>(k);
    weights_[k - 1] = Number(std::complex((1 + w.imag()) / 2, -w.real() / 2));
  }
  needs.table_bytes += weights_.size() * sizeof(Number);
}

template <typename Real>
void RealLine<Real>::unpack(const Number* in, Number* out, Direction direction) const {
  std::size_t done = 0;
  for (const Kernels<Real>* table : widths_) {
    const std::size_t more = (n_ / 4 - done) & ~(table->lanes - 1);
    if (more > 0)
      table->unpack(in, out, weights_.data(), n_ / 2, done + 1, more, direction == Direction::forward ? 1 : -1);
    done += more;
  }
}

template <typename Real>
void RealLine<Real>::forward(const Real* samples, Number* bins, std::size_t count, Number* scratch) const {
  const std::size_t half = n_ / 2;
  Number *const line = scratch, *const rest = scratch + round_up(complex_length_for(n_), per_line<Real>);
  for (; count > 0; --count, samples += n_, bins += half + 1) {
    if (n_ % 2 == 1) {
      std::copy_n(samples, n_, line);
      inner_->run(line, line, 1, rest, Direction::forward);
      std::copy_n(line, half + 1, bins);
      bins[0].imag(0);
      continue;
    }
    inner_->run(reinterpret_cast<const Number*>(samples), bins, 1, rest, Direction::forward);
    const Number first = bins[0];
    unpack(bins, bins, Direction::forward);
    bins[0] = first.real() + first.imag();
    bins[half] = first.real() - first.imag();
  }
}

template <typename Real>
void RealLine<Real>::inverse(const Number* bins, Real* samples, std::size_t count, Number* scratch) const {
  const std::size_t half = n_ / 2;
  Number *const line = scratch, *const rest = scratch + round_up(complex_length_for(n_), per_line<Real>);
  for (; count > 0; --count, samples += n_, bins += half + 1) {
    if (n_ % 2 == 1) {
      line[0] = bins[0].real();
      for (std::size_t k = 1; k <= half; ++k) line[k] = bins[k], line[n_ - k] = std::conj(bins[k]);
      inner_->run(line, line, 1, rest, Direction::inverse);
      std::transform(line, line + n_, samples, [](Number sample) { return sample.real(); });
      continue;
    }
    line[0] = {(bins[0].real() + bins[half].real()) / 2, (bins[0].real() - bins[half].real()) / 2};
    unpack(bins, line, Direction::inverse);
    inner_->run(line, reinterpret_cast<Number*>(samples), 1, rest, Direction::inverse);
  }
}

template class RealLine<float>;
template class RealLine<double>;

}  // namespace fftbook::library
