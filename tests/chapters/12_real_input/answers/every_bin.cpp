// Each bin by itself from a copy, with the missing twiddles made by symmetry, and no use of separate().
#include "real_input.hpp"

#include "core/todo.hpp"

namespace fftbook::ch12 {

template <typename Real>
Halves<Real> separate(std::complex<Real> bin, std::complex<Real> mirror) {
  FFTBOOK_TODO("separate");
  return {};
}

template <typename Real>
void unpack(std::span<std::complex<Real>> bins, std::span<const std::complex<Real>> twiddles) {
  const std::vector<std::complex<Real>> z(bins.begin(), bins.end() - 1);
  const std::complex<Real> i(0, 1);
  for (std::size_t k = 0; k <= z.size(); ++k) {
    const std::complex<Real> w = k < twiddles.size() ? twiddles[k] : -std::conj(twiddles[z.size() - k]);
    const std::complex<Real> here = z[k % z.size()], there = std::conj(z[(z.size() - k) % z.size()]);
    bins[k] = Real(0.5) * (here + there - i * w * (here - there));
  }
}

template <typename Real>
void pack(std::span<const std::complex<Real>> bins, std::span<std::complex<Real>> packed,
          std::span<const std::complex<Real>> twiddles) {
  const std::complex<Real> unit(0, 1);
  for (std::size_t k = 0; k < packed.size(); ++k) {
    std::complex<Real> low = bins[k], high = std::conj(bins[packed.size() - k]);
    if (k == 0) low = low.real(), high = high.real();
    const std::complex<Real> back = k < twiddles.size() ? std::conj(twiddles[k]) : -twiddles[packed.size() - k];
    packed[k] = Real(0.5) * (low + high + unit * back * (low - high));
  }
}

template <typename Real>
void Plan<Real>::forward(std::span<const Real> samples, std::span<Number> bins) {
  for (std::size_t j = 0; j < spare_.size(); ++j) spare_[j] = {samples[2 * j], samples[2 * j + 1]};
  half_.execute(spare_, bins.first(spare_.size()), Direction::forward);
  unpack<Real>(bins, twiddles_);
}

template <typename Real>
void Plan<Real>::inverse(std::span<const Number> bins, std::span<Real> samples) {
  pack<Real>(bins, spare_, twiddles_);
  half_.execute(spare_, as_packed(samples), Direction::inverse);  // It divides by M, and that is all the scaling.
}

// Other files see only the header, so the templates are compiled here.
template Halves<double> separate(Complex, Complex);
template void unpack(std::span<Complex>, std::span<const Complex>);
template void pack(std::span<const Complex>, std::span<Complex>, std::span<const Complex>);
template class Plan<float>;
template class Plan<double>;

}  // namespace fftbook::ch12
