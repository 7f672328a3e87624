// The CPU solutions are held to a tighter bound than students are, and to answers that FFTW had no part in.

#include <doctest/doctest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "01_naive_dft/naive_dft.hpp"
#include "02_recursive_fft/recursive_fft.hpp"
#include "04_danielson_lanczos/danielson_lanczos.hpp"
#include "core/lengths.hpp"
#include "reference/reference.hpp"
#include "support/reference_vectors.hpp"

using namespace fftbook;

namespace {

using OutOfPlace = void (*)(std::span<const Complex>, std::span<Complex>, Direction);

void in_place_fft(std::span<const Complex> in, std::span<Complex> out, Direction direction) {
  std::ranges::copy(in, out.begin());
  ch04::fft(out, direction);
}

/// Each run of `n` elements, transformed.
Signal apply(OutOfPlace transform, const Signal& input, std::size_t n, Direction direction) {
  Signal output(input.size(), poison);
  for (std::size_t start = 0; start < input.size(); start += n) {
    transform(std::span(input).subspan(start, n), std::span(output).subspan(start, n), direction);
  }
  return output;
}

}  // namespace

TEST_CASE("the FFT solutions' error is at most 2u·√log N") {
  const std::size_t longest = std::getenv("FFTBOOK_FULL") != nullptr ? 1 << 22 : 1 << 16;
  for (const std::size_t n : powers_of_two(1, longest)) {
    for (const Direction direction : {Direction::forward, Direction::inverse}) {
      CAPTURE(n);
      const std::size_t batch = std::max<std::size_t>(1, 4096 / n);
      const Signal input = random_signal(n * batch, n);
      const Signal expected = reference_transform(input, {n, batch, direction});
      const double bound = 2 * std::ldexp(1, -53) * std::sqrt(std::max(1.0, std::log2(n)));
      CHECK(relative_error(apply(ch02::fft, input, n, direction), expected) <= bound);
      CHECK(relative_error(apply(in_place_fft, input, n, direction), expected) <= bound);
    }
  }
}

TEST_CASE("no tolerance lets NaN or an unwritten output through") {
  const Signal expected = random_signal(16, 1);
  for (const Complex bad : {Complex(std::numeric_limits<double>::quiet_NaN(), 0), Complex(poison)}) {
    Signal output = expected;
    output[9] = bad;
    CHECK_FALSE(relative_error(output, expected) < tolerance(Precision::float32));
  }
}

TEST_CASE("the solutions match the reference vectors" * doctest::test_suite("data")) {
  for (const auto& [samples, bins] : reference_vectors()) {
    const std::size_t n = samples.size();
    CAPTURE(n);
    CHECK(relative_error(apply(ch01::dft, samples, n, Direction::forward), bins) < 1e-14);
    CHECK(relative_error(apply(ch01::dft, bins, n, Direction::inverse), samples) < 1e-14);
    if (std::has_single_bit(n))
      CHECK(relative_error(apply(in_place_fft, samples, n, Direction::forward), bins) < 1e-15);
  }
}
