// Decimation in frequency, with one table for all the stages and the bit reversal at the end. The helpers stay
// unwritten.
#include <numbers>
#include <vector>

#include "03_bit_reversal/bit_reversal.hpp"
#include "core/todo.hpp"
#include "danielson_lanczos.hpp"

namespace fftbook::ch04 {

void stage_twiddles(std::span<Complex> twiddles, Direction direction) { FFTBOOK_TODO("twiddles"); }

void butterfly_stage(std::span<Complex> data, std::span<const Complex> twiddles) { FFTBOOK_TODO("stage"); }

void fft(std::span<Complex> a, Direction direction) {
  const std::size_t n = a.size();
  const double turn = (direction == Direction::forward ? -2 : 2) * std::numbers::pi;
  std::vector<Complex> roots(n / 2);
  for (std::size_t k = 0; k < n / 2; ++k) roots[k] = std::polar(1.0, turn * k / n);

  for (std::size_t length = n; length >= 2; length /= 2) {
    const std::size_t gap = length / 2;
    for (std::size_t base = 0; base < n; base += length) {
      for (std::size_t j = 0; j < gap; ++j) {
        const Complex w = roots[j * (n / length)];
        const Complex u = a[base + j];
        const Complex v = a[base + j + gap];
        a[base + j] = u + v;
        a[base + j + gap] = (u - v) * w;
      }
    }
  }
  ch03::permute(a);
  if (direction == Direction::forward) return;
  for (Complex& z : a) z *= 1.0 / n;
}

}  // namespace fftbook::ch04
