#include "reference/signal.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

namespace fftbook {

double accuracy_unit(Precision precision, std::size_t n) {
  const double rounding = precision == Precision::float64 ? 0x1p-53 : 0x1p-24;
  return rounding * std::sqrt(std::max(1.0, std::log2(static_cast<double>(n))));
}

bool is_poisoned(Complex value) {
  const double size = std::max(std::abs(value.real()), std::abs(value.imag()));
  return size > 0x1p-30 * poison.real() && size < 0x1p27 * poison.real();
}

Signal random_signal(std::size_t n, std::uint64_t seed, Precision precision) {
  std::mt19937_64 engine(seed);
  // The engine is the same everywhere, but the standard's distributions are not.
  const int digits = precision == Precision::float64 ? 53 : 24;
  const double step = std::ldexp(2.0, -digits);
  const auto draw = [&] { return static_cast<double>(engine() >> (64 - digits)) * step - 1; };
  Signal signal(n);
  for (Complex& value : signal) value = {draw(), draw()};
  return signal;
}

std::vector<double> random_samples(std::size_t n, std::uint64_t seed) {
  std::vector<double> samples;
  samples.reserve(n);
  for (const Complex value : random_signal(n, seed)) samples.push_back(value.real());
  return samples;
}

Signal counting_signal(std::size_t n, bool complex) {
  Signal signal(n);
  for (std::size_t i = 0; i < n; ++i)
    signal[i] = {static_cast<double>(i + 1), complex ? static_cast<double>(n - i) : 0};
  return signal;
}

double relative_error(std::span<const Complex> yours, std::span<const Complex> expected) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  if (yours.size() != expected.size()) return infinity;
  double difference = 0;
  double size = 0;
  for (std::size_t i = 0; i < yours.size(); ++i) {
    difference += std::norm(yours[i] - expected[i]);
    size += std::norm(expected[i]);
  }
  return std::isnan(difference) ? infinity : std::sqrt(difference / (size > 0 ? size : 1));
}

double best_scale(std::span<const Complex> yours, std::span<const Complex> expected) {
  double overlap = 0;
  double size = 0;
  for (std::size_t i = 0; i < std::min(yours.size(), expected.size()); ++i) {
    overlap += (yours[i] * std::conj(expected[i])).real();
    size += std::norm(expected[i]);
  }
  return overlap / size;
}

Signal scaled(Signal signal, Complex factor) {
  for (Complex& value : signal) value *= factor;
  return signal;
}

Signal conjugated(Signal signal) {
  for (Complex& value : signal) value = std::conj(value);
  return signal;
}

Signal to_signal(std::span<const double> values) { return {values.begin(), values.end()}; }

}  // namespace fftbook
