/// @file
/// What every finished plan must meet: the accuracy bound, and the properties of a transform.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "core/lengths.hpp"
#include "reference/transform.hpp"

namespace fftbook {

inline double bound_at(std::size_t n, Precision precision) {
  return (is_smooth(n) ? 2 : 4) * accuracy_unit(precision, n);
}

/// Enough transforms to make 4096 points, so that no seed is lucky or unlucky.
inline std::size_t pooled_batch(std::size_t n) { return (4096 + n - 1) / n; }

inline void check_accuracy(const Transform& transform, const Lengths& lengths) {
  for (const std::size_t n : lengths) {
    const Signal input = random_signal(n * pooled_batch(n), n, transform.precision);
    for (const Direction direction : {Direction::forward, Direction::inverse}) {
      INFO(transform.name, " at N = ", n, std::string(direction == Direction::forward ? "" : ", inverse"));
      const Shape shape{n, pooled_batch(n), direction};
      CHECK(relative_error(transform.run(input, shape), reference_transform(input, shape)) <=
            bound_at(n, transform.precision));
    }
  }
}

/// Linearity, the shift theorem and Parseval's, at a length, weights and a shift that `seed` chooses. None of them
/// needs another transform to compare with.
inline void check_properties(const Transform& transform, std::uint64_t seed, bool only_smooth, std::size_t factor = 1) {
  const Signal draws = random_signal(3, seed);
  const auto any = 1 + static_cast<std::size_t>(std::pow(3000, std::abs(draws[0].real())));
  const std::size_t n = factor * (only_smooth ? next_smooth(any) : any);
  const auto shift = static_cast<std::size_t>(std::abs(draws[0].imag()) * static_cast<double>(n));
  INFO(transform.name, " at N = ", n, " with seed ", seed);
  const double slack = 4 * bound_at(n, transform.precision);
  const auto of = [&](const Signal& signal) { return transform.run(signal, {.n = n}); };
  const Signal x = random_signal(n, seed + 1000, transform.precision),
               y = random_signal(n, seed + 2000, transform.precision);
  const Signal of_x = of(x), of_y = of(y);

  Signal mixed(n), mixed_bins(n), delayed(n), turned_bins(n);
  double energy = 0, bin_energy = 0;
  for (std::size_t j = 0; j < n; ++j) {
    mixed[j] = draws[1] * x[j] + draws[2] * y[j];
    mixed_bins[j] = draws[1] * of_x[j] + draws[2] * of_y[j];
    delayed[(j + shift) % n] = x[j];
    turned_bins[j] = of_x[j] * reference_twiddle(j * shift, n, Direction::forward);
    energy += std::norm(x[j]);
    bin_energy += std::norm(of_x[j]) / static_cast<double>(n);
  }
  CHECK(relative_error(of(mixed), mixed_bins) <= slack);
  CHECK(relative_error(of(delayed), turned_bins) <= slack);
  CHECK(std::abs(bin_energy / energy - 1) <= slack + 0x1p-53 * std::sqrt(n));  // The sums here are rounded too.
}

}  // namespace fftbook
