#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/format.hpp"
#include "validate/describe.hpp"
#include "validate/diagnosis/hypotheses.hpp"

namespace fftbook::hypothesis {
namespace {

bool is_about(double value, double target) { return std::abs(value - target) <= 1e-4 * std::abs(target); }

/// The factor c, if yours = c·expected for some c that is neither 0 nor a rounding away from 1.
std::optional<double> common_factor(const Signal& yours, const Signal& expected) {
  const double factor = best_scale(yours, expected);
  const bool plain = std::abs(factor) > 1e-12 && !is_about(factor, 1) && alike(yours, scaled(expected, factor));
  return plain ? std::optional(factor) : std::nullopt;
}

/// "Outputs 4 to 7 still hold", for places that are in order.
std::string still_hold(const std::vector<std::size_t>& places) {
  const std::size_t first = places.front();
  const std::size_t last = places.back();
  if (places.size() == 1) return fmt::format("Output {} still holds", first);
  if (places.size() == last - first + 1) return fmt::format("Outputs {} to {} still hold", first, last);
  return fmt::format("{} outputs between {} and {} still hold", places.size(), first, last);
}

/// The last outputs are exactly 0, and all the others are right.
Explanation zeros_at_the_end(const Signal& yours, const Signal& expected) {
  std::vector<std::size_t> places;
  Signal rest = expected;
  for (std::size_t i = 0; i < yours.size(); ++i) {
    if (yours[i] != 0.0 || std::abs(expected[i]) < 1e-9) continue;
    places.push_back(i);
    rest[i] = 0;
  }
  if (places.empty() || yours.size() < 3 || places.size() == yours.size() || !alike(yours, rest)) return std::nullopt;
  const bool is_one_run = places.size() == places.back() - places.front() + 1;
  if (!is_one_run || places.back() + 1 < yours.size()) return std::nullopt;
  return still_hold(places) +
         fmt::format(" 0, of {} in all, and the others are right. No result is stored there.", yours.size());
}

}  // namespace

std::string name_factor(double factor, std::size_t n) {
  const auto length = static_cast<double>(n);
  const std::pair<double, const char*> names[] = {{length, "N"},
                                                  {1 / length, "1/N"},
                                                  {std::sqrt(length), "√N"},
                                                  {1 / std::sqrt(length), "1/√N"},
                                                  {length * length, "N²"},
                                                  {1 / (length * length), "1/N²"}};
  for (const auto& [value, name] : names) {
    if (is_about(factor, value)) return name;
  }
  return fmt::format("{:.4g}", factor);
}

Explanation non_finite(const Evidence& evidence) {
  const auto finite = [](Complex value) { return std::isfinite(value.real()) && std::isfinite(value.imag()); };
  const auto first = std::ranges::find_if_not(evidence.yours, finite);
  if (first == evidence.yours.end()) return std::nullopt;
  return fmt::format("Output {} is NaN or infinite.", first - evidence.yours.begin());
}

Explanation imaginary_parts_unwritten(const Evidence& evidence) {
  const auto is_half_written = [](Complex value) { return is_poisoned(value.imag()) && !is_poisoned(value.real()); };
  if (!std::ranges::all_of(evidence.yours, is_half_written) || evidence.yours.empty()) return std::nullopt;
  return "Only the real parts of the output are written. The imaginary parts still hold the junk that the test put "
         "there beforehand.";
}

Explanation unwritten_output(const Evidence& evidence) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < evidence.yours.size(); ++i) {
    if (is_poisoned(evidence.yours[i])) places.push_back(i);
  }
  if (places.empty()) return std::nullopt;
  return still_hold(places) +
         " the junk that the test put in the output beforehand, or something computed from it. Either nothing is "
         "stored there, or the output is read before it has been written, as += does.";
}

Explanation left_as_it_was(const Evidence& evidence) {
  // One value is left as it was by a factor of 1, too.
  if (evidence.input.size() != evidence.yours.size() || evidence.yours.size() < 2) return std::nullopt;
  const std::vector<std::size_t> places = wrong_places(evidence);
  const auto is_unchanged = [&](std::size_t i) { return evidence.yours[i] == evidence.input[i]; };
  if (places.empty() || !std::ranges::all_of(places, is_unchanged)) return std::nullopt;
  // A whole transform that does nothing to two points could have any number of things wrong with it.
  if (evidence.shape && evidence.yours == evidence.input) return std::nullopt;
  return still_hold(places) +
         " the input, unchanged. Either the work does not reach there, or its result is never stored.";
}

Explanation something_from_nothing(const Evidence& evidence) {
  if (!evidence.transform || evidence.error < nearly_right) return std::nullopt;
  const Response response(*evidence.transform, probe_length, evidence.direction);
  const Signal stray = response.of(Signal(response.n));
  if (std::ranges::none_of(stray, [](Complex value) { return value != 0.0 && !is_poisoned(value); }))
    return std::nullopt;
  Signal rest = response.output();
  for (std::size_t k = 0; k < response.n; ++k) rest[k] -= stray[k];
  if (evidence.transform->method != Method::direct || !alike(rest, response.truth(response.input))) {
    return "When every sample is 0, your output is not.";
  }
  return "Each output is the true one plus a value that does not depend on the input. Does each sum start at 0?";
}

Explanation nothing_done(const Evidence& evidence) {
  if (!evidence.shape || evidence.yours != evidence.input) return std::nullopt;
  return "At this size, your output is simply the input.";
}

Explanation left_at_zero(const Evidence& evidence) {
  // Only these come in a new vector. Any other output starts as junk, so a 0 in it has been stored.
  if (evidence.quantity != Quantity::amplitudes && evidence.quantity != Quantity::cosines) return std::nullopt;
  return zeros_at_the_end(evidence.yours, evidence.expected);
}

Explanation bins_left_at_zero(const Response& response) {
  return zeros_at_the_end(response.output(), response.truth(response.input));
}

Explanation imaginary_parts_left(const Evidence& evidence) {
  const Signal& yours = evidence.yours;
  if (evidence.shape || evidence.input.size() != yours.size()) return std::nullopt;
  Signal half_done = evidence.expected;
  for (std::size_t i = 0; i < yours.size(); ++i) half_done[i].imag(evidence.input[i].imag());
  if (alike(yours, evidence.expected)) return std::nullopt;
  if (alike(yours, half_done)) return "The real parts are right, but the imaginary parts are left as they were.";
  if (alike(yours, real_parts(evidence.expected))) return "The real parts are right, but the imaginary parts are lost.";
  return std::nullopt;
}

Explanation constant_factor(const Evidence& evidence) {
  const bool measures = evidence.shape || evidence.quantity == Quantity::amplitudes;
  const auto factor = common_factor(evidence.yours, evidence.expected);
  // One value is a multiple of anything.
  if (!factor || !measures || (evidence.expected.size() < 2)) return std::nullopt;
  if (!evidence.shape) return fmt::format("Every value is the true one times {:.4g}.", *factor);
  return fmt::format("Every value is the true one times {}. Only the inverse is scaled, and it divides by N = {} once.",
                     name_factor(*factor, evidence.shape->n), evidence.shape->n);
}

Explanation partly_scaled(const Evidence& evidence) {
  if (!evidence.shape || evidence.shape->direction != Direction::inverse) return std::nullopt;
  const std::vector<std::size_t> places = wrong_places(evidence);
  Signal yours, expected;
  for (const std::size_t place : places) {
    yours.push_back(evidence.yours[place]);
    expected.push_back(evidence.expected[place]);
  }
  const auto factor = common_factor(yours, expected);
  const auto length = static_cast<double>(evidence.n());
  if (!factor || (!is_about(*factor, length) && !is_about(*factor, 1 / length))) return std::nullopt;
  return fmt::format("{} {} times the true value. The inverse must divide every output by N = {}, once.",
                     still_hold(places), name_factor(*factor, evidence.n()), evidence.n());
}

}  // namespace fftbook::hypothesis
