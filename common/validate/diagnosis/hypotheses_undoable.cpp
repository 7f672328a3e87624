#include <fmt/format.h>

#include "validate/diagnosis/hypotheses.hpp"

namespace fftbook::hypothesis {
namespace {

Explanation without_stage(Response& response, std::size_t length) {
  if (!response.has_stages() || response.absent_stage != 0) return std::nullopt;
  response.absent_stage = length;
  return fmt::format("At N = {}, the stage for transforms of length {} is missing.", response.n, length);
}

}  // namespace

Explanation undo_scale(Response& response) {
  // Bin 0 of an impulse at 0 meets no twiddle and is never moved, so it shows the scale whatever else is wrong.
  const Complex factor = response.of_impulse(0)[0];
  const bool is_real = std::abs(factor.imag()) < 1e-4 * std::abs(factor);
  if (!is_real || std::abs(factor - 1.0) < 1e-4 || is_poisoned(factor)) return std::nullopt;
  response.of = [of = response.of, factor](const Signal& signal) { return scaled(of(signal), 1 / factor.real()); };

  const bool forward = response.direction == Direction::forward;
  const char* rule = "The inverse divides by N exactly once.";
  if (forward) rule = "The forward transform is not scaled at all; only the inverse divides by N.";
  if (response.transform.is_helper) rule = "This step scales nothing, in either direction.";
  return fmt::format("At N = {} your {} is {} times what it should be. {}", response.n,
                     forward ? "forward transform" : "inverse", name_factor(factor.real(), response.n), rule);
}

Explanation undo_sign(Response& response) {
  response.of = [of = response.of](const Signal& signal) { return conjugated(of(conjugated(signal))); };
  if (response.transform.method == Method::planned) {
    return "Your bin k holds the true bin N−k, so yours turns the other way round the circle. Either the twiddles' "
           "sign is flipped, or outputs 1 to N − 1 are reversed, or values are conjugated, once too often or too "
           "seldom.";
  }
  return fmt::format(
      "The twiddle's sign is flipped, which puts the true bin N−k in your bin k: {}.",
      response.direction == Direction::forward ? "forward uses e^(−2πik/N)" : "the inverse uses e^(+2πik/N)");
}

Explanation undo_input_order(Response& response) {
  if (!response.has_stages() || !response.transform.reorders) return std::nullopt;
  response.of = [of = response.of](const Signal& signal) { return of(in_bit_reversed_order(signal, signal.size())); };
  if (response.transform.method == Method::recursive) {
    return "The samples reach the butterflies in the wrong order: yours is the transform of the input in bit-reversed "
           "order. Splitting into a first and a second half does that. Split into even and odd indices.";
  }
  return "The samples stay in the order they came in. The bit reversal is missing, or is done twice, "
         "which undoes it: a loop that swaps at i and again at its partner does so.";
}

Explanation undo_output_order(Response& response) {
  if (!response.has_stages() || !response.transform.reorders) return std::nullopt;
  response.of = [of = response.of](const Signal& signal) { return in_bit_reversed_order(of(signal), signal.size()); };
  return "Your bins come out in bit-reversed order. The bit reversal is missing, or is done twice, which undoes it.";
}

Explanation drop_shortest_stage(Response& response) { return without_stage(response, 2); }

Explanation drop_longest_stage(Response& response) { return without_stage(response, response.n); }

}  // namespace fftbook::hypothesis
