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

Explanation wrong_reversal(const Evidence& evidence) {
  if (evidence.quantity != Quantity::reversals) return std::nullopt;
  const auto each_is = [&](const std::function<double(double truth)>& model) {
    return std::ranges::equal(evidence.yours, evidence.expected,
                              [&](Complex yours, Complex truth) { return yours.real() == model(truth.real()); });
  };
  const auto without_low_zeros = [](double truth) {
    while (truth != 0 && std::fmod(truth, 2) == 0) truth /= 2;
    return truth;
  };
  if (each_is(without_low_zeros)) {
    return "You stop at the highest 1 of each index. Leading zeros count too: they become the result's lowest bits. Go "
           "round the loop `bits` times, even once the index has reached 0.";
  }
  for (int bits = 1; bits < 64; ++bits) {
    const double power = std::ldexp(1.0, bits);
    const std::string count = bits == 1 ? "one bit" : fmt::format("{} bits", bits);
    if (each_is([&](double truth) { return truth * power; })) {
      return fmt::format("Every result is shifted left by {0}: you reverse {0} too many, or shift once they are done.",
                         count);
    }
    if (each_is([](double /*truth*/) { return 0; })) break;
    if (each_is([&](double truth) { return std::floor(truth / power); })) {
      return fmt::format("Every result is shifted right by {0}: you reverse {0} too few, or shift too far.", count);
    }
    if (each_is([&](double truth) { return std::fmod(truth, power); })) {
      if (bits == 1) {
        return "Every result keeps only its lowest bit. Does an & 1 act on more than you meant? a + b & 1 means "
               "(a + b) & 1. Or is the result started afresh in each turn of the loop?";
      }
      return fmt::format("Every result keeps only its lowest {}. Is a loop too short, or a type too narrow?", count);
    }
    if (each_is([&](double truth) { return truth - std::fmod(truth, power); })) {
      return fmt::format("Every result lacks its lowest {}. Is a loop too short, or a type too narrow?", count);
    }
  }
  return std::nullopt;
}

Explanation bin_width(const Evidence& evidence) {
  const auto factor = common_factor(evidence.yours, evidence.expected);
  if (evidence.quantity != Quantity::frequencies || !factor) return std::nullopt;
  return fmt::format(
      "Every frequency is the true one times {:.4g}, so the width of a bin is wrong. It is rate/N, where N is the "
      "padded length.",
      *factor);
}

Explanation one_sided_amplitude(const Evidence& evidence) {
  const Signal& yours = evidence.yours;
  const Signal& expected = evidence.expected;
  if (!evidence.windowing || yours.size() < 3) return std::nullopt;
  const Signal inner(yours.begin() + 1, yours.end() - 1);
  const Signal inner_expected(expected.begin() + 1, expected.end() - 1);
  const double middle = best_scale(inner, inner_expected);
  if (!alike(inner, scaled(inner_expected, middle))) return std::nullopt;

  // Try each divisor that people use in place of the window's sum. What is left must be a matter of factors of two.
  const auto [window_sum, samples] = *evidence.windowing;
  const double padded = 2 * (static_cast<double>(yours.size()) - 1);
  for (const double divisor : {window_sum, static_cast<double>(samples), padded, padded / 2, 1.0}) {
    const double gain = window_sum / divisor;
    const double first = yours.front().real() / expected.front().real() / gain;
    const double last = yours.back().real() / expected.back().real() / gain;
    const auto once_or_twice = [](double ratio) { return is_about(ratio, 1) || is_about(ratio, 2); };
    if (!once_or_twice(first) || !once_or_twice(last) || !once_or_twice(2 * middle / gain)) continue;

    std::string text;
    if (is_about(middle / gain, 0.5)) text += "Bins 1 to N/2 − 1 lack the factor 2 for their mirror images. ";
    if (is_about(first, 2)) text += "Bin 0 is doubled, but it has no mirror image. ";
    if (is_about(last, 2)) text += "Bin N/2 is doubled, but it has no mirror image. ";
    if (divisor == 1 && text.empty()) return std::nullopt;  // That is simply a wrong scale.
    if (!is_about(gain, 1)) {
      text += fmt::format("You divide by {}, where the sum of the window, {}, is needed. ",
                          divisor == 1 ? "nothing" : fmt::format("a length, {}", divisor), format_number(window_sum));
    }
    if (!text.empty()) return text.substr(0, text.size() - 1);
  }
  const bool ends_are_right = alike({yours.front(), yours.back()}, {expected.front(), expected.back()});
  if (!ends_are_right || middle == 0 || is_about(middle, 1)) return std::nullopt;
  return fmt::format("Bins 1 to N/2 − 1 are multiplied by {:.4g}, where their mirror images call for 2.", 2 * middle);
}

}  // namespace fftbook::hypothesis
