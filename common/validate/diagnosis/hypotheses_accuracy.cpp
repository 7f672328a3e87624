#include <fmt/format.h>

#include <algorithm>

#include "support/format.hpp"
#include "validate/diagnosis/hypotheses.hpp"

namespace fftbook::hypothesis {
namespace {

// What one rounding to float can cost, with room for a few of them.
constexpr double float_error = 1e-6;

double error_of(const Response& response) { return relative_error(response.output(), response.truth(response.input)); }

double error_at(const Evidence& evidence, std::size_t n) {
  return error_of({*evidence.transform, n, evidence.direction});
}

/// A sum from the definition has larger angles and more terms to round than an FFT has.
bool is_sound(double error, const Transform& transform, std::size_t n) {
  return error < (transform.method == Method::direct ? 100 : 8) * accuracy_unit(transform.precision, n);
}

/// Whether a whole transform is nearly right where it failed, and as right as can be at a small length.
bool fades_with_length(const Evidence& evidence) {
  if (!evidence.transform || evidence.error > nearly_right) return false;
  return is_sound(error_at(evidence, probe_length), *evidence.transform, probe_length);
}

double error_in_quarter(const Evidence& evidence, std::size_t quarter) {
  const std::size_t size = evidence.n() / 4;
  return relative_error(std::span(evidence.yours).subspan(quarter * size, size),
                        std::span(evidence.expected).subspan(quarter * size, size));
}

/// The error in the twiddle for a quarter of a turn. Decimation in time shows it one way round, and in frequency the
/// other.
double quarter_turn_error(const Evidence& evidence, std::size_t n) {
  const Response response(*evidence.transform, n, evidence.direction);
  return std::min(std::abs(response.of_impulse(1)[n / 4] - response.twiddle(1, 4)),
                  std::abs(response.of_impulse(n / 4)[1] - response.twiddle(1, 4)));
}

/// A rounded angle turns a twiddle, but leaves it on the unit circle. Rounded products do not.
bool twiddles_keep_their_size(const Evidence& evidence) {
  const bool is_direct = evidence.transform->method == Method::direct;
  const Response response(*evidence.transform, evidence.n() / 4 | (is_direct ? 1 : 0), evidence.direction);
  const Signal twiddles = response.of_impulse(response.n - 1);
  double off_the_circle = 0;
  double off_the_mark = 0;
  for (std::size_t k = 0; k < response.n; ++k) {
    off_the_circle += std::abs(std::abs(twiddles[k]) - 1);
    off_the_mark += std::abs(twiddles[k] - std::conj(response.twiddle(k, response.n)));
  }
  return off_the_circle < off_the_mark / 20;
}

bool could_be_float(double error, Precision precision) {
  return precision == Precision::float64 && error > 1e-9 && error < 10 * float_error;
}

std::string digits_of_a_float(double error) {
  return fmt::format(
      "Only about {:.0f} digits are right. Either a constant such as π is written with too few digits, or a float, or "
      "a function such as cosf, has got into double code.",
      -std::log10(error));
}

}  // namespace

Explanation wrapped_angle(const Evidence& evidence) {
  if (!evidence.transform || evidence.precision != Precision::float64 || evidence.error > 100 * float_error) {
    return std::nullopt;
  }
  // (2³² − 2k)·π/N is the right angle plus 2³¹/N whole turns, and fewer turns cost fewer digits.
  const double at_four = quarter_turn_error(evidence, 4);
  const double later = quarter_turn_error(evidence, 256);
  if (at_four < 1e-8 || later > at_four / 8 || later < at_four / 1000) return std::nullopt;
  return "Your twiddles lose digits as if their angles were millions of turns too large. That happens when a minus "
         "sign meets an unsigned number, as in -2 * k: the result wraps round to a huge positive one. Convert to "
         "floating point first, as in -2.0 * k.";
}

Explanation few_digits(const Response& response) {
  const double error = error_of(response);
  if (is_sound(error, response.transform, response.n) || error > nearly_right) return std::nullopt;
  if (Explanation explanation = short_pi(response)) return explanation;
  if (!could_be_float(error, response.transform.precision)) return std::nullopt;
  // Lost digits are in proportion to the input, and are not mended by one factor.
  const Signal truth = response.truth(response.input);
  const double rescaled = relative_error(response.output(), scaled(truth, best_scale(response.output(), truth)));
  const Signal silence(response.n);
  if (rescaled < error / 10 || response.of(silence) != silence) return std::nullopt;
  // They spoil many bins, not one or two.
  const Signal output = response.output();
  std::size_t spoiled = 0;
  for (std::size_t k = 0; k < response.n; ++k) spoiled += std::abs(output[k] - truth[k]) > error / 10 ? 1 : 0;
  if (4 * spoiled < response.n) return std::nullopt;
  return digits_of_a_float(error);
}

Explanation low_precision(const Evidence& evidence) {
  if (evidence.error > nearly_right) return std::nullopt;
  if (evidence.transform) {
    // In a sum from the definition, the error of a short π grows with N, and soon looks like a wrong formula.
    for (const std::size_t n : {probe_length, probe_length / 2, probe_length / 4}) {
      if (Explanation explanation = few_digits({*evidence.transform, n, evidence.direction})) return explanation;
    }
    if (evidence.n() > probe_length) return std::nullopt;
  }
  // With nothing else to go on, only an error of the size of one rounding to float is a signature.
  if (!could_be_float(evidence.error, evidence.precision) || evidence.error > float_error / 10) return std::nullopt;
  return digits_of_a_float(evidence.error);
}

Explanation unreduced_angle(const Evidence& evidence) {
  if (!fades_with_length(evidence) || evidence.transform->method != Method::direct) return std::nullopt;
  const double low = error_in_quarter(evidence, 0);
  const double high = error_in_quarter(evidence, 3);
  if (low == 0 || high < 2.5 * low || high > 30 * low || !twiddles_keep_their_size(evidence)) return std::nullopt;
  return fmt::format(
      "The error rises with the index, from {} in the first quarter of the outputs to {} in the last. The angle 2πkn/N "
      "grows so large that rounding it loses its fraction of a turn. Take k·n mod N in integers first.",
      format_error(low), format_error(high));
}

Explanation twiddle_drift(const Evidence& evidence) {
  const std::size_t n = evidence.n();
  if (n < 4 * probe_length || !fades_with_length(evidence)) return std::nullopt;
  // A plan may have other tables that lose digits, and an angle that loses them is no product.
  if (evidence.transform->method == Method::planned || twiddles_keep_their_size(evidence)) return std::nullopt;
  // Drift is gradual: it shows at a quarter of the length too. A wrong index would not.
  const double before = error_at(evidence, n / 4);
  if (before < accuracy_unit(evidence.precision, n) || evidence.error > 100 * before) return std::nullopt;
  return fmt::format(
      "The error grows with N, from {} at N = {} to {} at N = {}. The twiddles stray from the unit circle too, as they "
      "do when made by repeated "
      "multiplication, where each inherits the rounding of all before it. Compute each one from its own angle.",
      format_error(error_at(evidence, probe_length)), probe_length, format_error(evidence.error), n);
}

}  // namespace fftbook::hypothesis
