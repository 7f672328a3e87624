#include "io/detrend.hpp"

#include <cmath>

#include "support.hpp"

namespace fftbook::testing {

TEST_CASE("what detrending leaves has no part along the polynomials removed, and differs from the input by one") {
  for (const auto& [kind, degree] : {std::pair{Detrend::mean, 0}, {Detrend::linear, 1}, {Detrend::quadratic, 2}}) {
    std::vector<double> input = waves(50);
    for (int n = 0; n < 50; ++n) input[n] += 300 + 2 * n - 0.1 * n * n;
    std::vector<double> rest = input;
    detrend(rest, kind);
    for (int power = 0; power <= degree; ++power) {
      double overlap = 0;
      for (int n = 0; n < 50; ++n) overlap += rest[n] * std::pow(n / 50.0, power);
      CHECK(std::abs(overlap) < 1e-9);
    }
    // Differencing a polynomial once more than its degree leaves zeros.
    for (int n = 0; n < 50; ++n) input[n] -= rest[n];
    for (int pass = 0; pass <= degree; ++pass, input.pop_back()) {
      for (std::size_t n = 0; n + 1 < input.size(); ++n) input[n] -= input[n + 1];
    }
    for (const double left : input) CHECK(std::abs(left) < 1e-9);
  }
}

TEST_CASE("detrending can be off, and copes with two samples") {
  std::vector<double> samples{1, 4};
  detrend(samples, Detrend::none);
  CHECK(samples == std::vector<double>{1, 4});
  detrend(samples, Detrend::quadratic);
  CHECK(samples == std::vector<double>{0, 0});
}

}  // namespace fftbook::testing
