// Decimation in frequency: the butterflies come first, and the two halves give the even and the odd bins.
// The helpers of the lesson are not needed, so the file leaves them out.
#include <numbers>
#include <vector>

#include "recursive_fft.hpp"

namespace fftbook::ch02 {
namespace {

std::vector<Complex> transformed(const std::vector<Complex>& x, double sign) {
  const std::size_t n = x.size();
  if (n < 2) return x;
  std::vector<Complex> sums(n / 2), differences(n / 2);
  for (std::size_t j = 0; j < n / 2; ++j) {
    sums[j] = x[j] + x[j + n / 2];
    differences[j] = (x[j] - x[j + n / 2]) * std::polar(1.0, sign * 2 * std::numbers::pi * j / n);
  }
  const std::vector<Complex> even_bins = transformed(sums, sign);
  const std::vector<Complex> odd_bins = transformed(differences, sign);
  std::vector<Complex> bins(n);
  for (std::size_t k = 0; k < n / 2; ++k) {
    bins[2 * k] = even_bins[k];
    bins[2 * k + 1] = odd_bins[k];
  }
  return bins;
}

}  // namespace

void fft(std::span<const Complex> in, std::span<Complex> out, Direction direction) {
  const bool inverse = direction == Direction::inverse;
  const std::vector<Complex> result = transformed({in.begin(), in.end()}, inverse ? 1 : -1);
  for (std::size_t k = 0; k < out.size(); ++k) out[k] = result[k] / (inverse ? static_cast<double>(out.size()) : 1.0);
}

}  // namespace fftbook::ch02
