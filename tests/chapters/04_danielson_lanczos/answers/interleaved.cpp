// In the manner of the old Fortran routines: one array of reals, with the loop over twiddles outside that over groups.
#include <cmath>
#include <numbers>
#include <utility>

#include "danielson_lanczos.hpp"

namespace fftbook::ch04 {

void fft(std::span<Complex> data, Direction direction) {
  auto* d = reinterpret_cast<double*>(data.data());
  const int n = 2 * static_cast<int>(data.size());
  const int isign = direction == Direction::forward ? -1 : 1;

  for (int i = 0, j = 0; i < n; i += 2) {
    if (j > i) {
      std::swap(d[j], d[i]);
      std::swap(d[j + 1], d[i + 1]);
    }
    int m = n / 2;
    for (; m >= 2 && j >= m; m /= 2) j -= m;
    j += m;
  }

  for (int mmax = 2; mmax < n; mmax *= 2) {
    const double theta = isign * 2 * std::numbers::pi / mmax;
    double wr = 1;
    double wi = 0;
    for (int m = 0, k = 1; m < mmax; m += 2, ++k) {
      for (int i = m; i < n; i += 2 * mmax) {
        const int j = i + mmax;
        const double tr = wr * d[j] - wi * d[j + 1];
        const double ti = wr * d[j + 1] + wi * d[j];
        d[j] = d[i] - tr;
        d[j + 1] = d[i + 1] - ti;
        d[i] += tr;
        d[i + 1] += ti;
      }
      wr = std::cos(theta * k);
      wi = std::sin(theta * k);
    }
  }

  for (int i = 0; isign > 0 && i < n; ++i) d[i] /= static_cast<double>(data.size());
}

}  // namespace fftbook::ch04
