// One network, three ways of making its twiddles.

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "03_bit_reversal/bit_reversal.hpp"
#include "danielson_lanczos.hpp"
#include "experiments.hpp"
#include "reference/reference.hpp"

namespace fftbook::ch04 {
namespace {

/// The twiddle after `previous`, where neighbours are `angle` apart and this one is number `k`.
using Rule = Complex (*)(Complex previous, double angle, std::size_t k);

Complex from_own_angle(Complex /*previous*/, double angle, std::size_t k) {
  return std::polar(1.0, angle * static_cast<double>(k));
}

Complex by_product(Complex previous, double angle, std::size_t /*k*/) { return previous * std::polar(1.0, angle); }

/// Adds previous·(e^(iθ) − 1). That small factor is stored to full precision, as cos θ − 1 = −2·sin²(θ/2).
Complex by_increment(Complex previous, double angle, std::size_t /*k*/) {
  return previous + previous * Complex(-2 * std::pow(std::sin(angle / 2), 2), std::sin(angle));
}

Signal transform_with(Rule rule, Signal data) {
  ch03::permute(data);
  for (std::size_t half = 1; half < data.size(); half *= 2) {
    Signal twiddles(half, 1);
    const double angle = -std::numbers::pi / static_cast<double>(half);
    for (std::size_t k = 1; k < half; ++k) twiddles[k] = rule(twiddles[k - 1], angle, k);
    butterfly_stage(data, twiddles);
  }
  return data;
}

}  // namespace

void measure_errors(Report& report, const Lengths& lengths, std::size_t seed) {
  Table table{"errors",
              {{"n", "N"},
               {"fft", "fft", Show::error},
               {"table", "own angles", Show::error},
               {"increment", "increments", Show::error},
               {"product", "products", Show::error},
               {"limit", "the limit", Show::error}}};
  Series ours{"fft"}, angles{"own angles", Series::Style::line}, increments{"increments"}, products{"products"};
  Series limit{"the limit", Series::Style::dashed};
  for (const std::size_t n : lengths) {
    const Signal input = random_signal(n, seed + n);
    const Signal expected = reference_transform(input);
    Signal output = input;
    fft(output, Direction::forward);

    const auto length = static_cast<double>(n);
    ours.add(length, relative_error(output, expected));
    report.validate(fmt::format("The transform of length {}", n), ours.y.back());
    angles.add(length, relative_error(transform_with(from_own_angle, input), expected));
    increments.add(length, relative_error(transform_with(by_increment, input), expected));
    products.add(length, relative_error(transform_with(by_product, input), expected));
    limit.add(length, 8 * accuracy_unit(Precision::float64, n));
    table.add({n, ours.y.back(), angles.y.back(), increments.y.back(), products.y.back(), limit.y.back()});
  }
  report.heading("Relative error, by how the twiddles are made");
  report.table(table);
  report.chart(log_chart("Where the digits go", "relative error", {ours, products, increments, angles, limit}));
}

}  // namespace fftbook::ch04
