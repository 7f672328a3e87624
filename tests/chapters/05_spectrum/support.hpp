/// @file
/// The mistakes that are particular to a one-sided spectrum.
#pragma once

#include "validate/diagnosis/response.hpp"
#include "validate/step_test.hpp"

namespace fftbook {

inline bool is_about(double value, double target) { return std::abs(value - target) <= 1e-4 * std::abs(target); }

inline std::optional<Diagnosis> wrong_bin_width(const Signal& yours, const Signal& expected) {
  const double factor = best_scale(yours, expected);
  if (std::abs(factor) <= 1e-12 || is_about(factor, 1) || !alike(yours, scaled(expected, factor))) return std::nullopt;
  return Diagnosis{
      "bin-width",
      fmt::format(
          "Every frequency is the true one times {:.4g}, so the width of a bin is wrong. It is rate/N, where N is the "
          "padded length.",
          factor)};
}

/// `samples` is the length before padding.
inline std::optional<Diagnosis> wrong_amplitudes(const Signal& yours, const Signal& expected, double window_sum,
                                                 std::size_t samples) {
  constexpr const char* id = "one-sided-amplitude";
  if (yours.size() < 3) return std::nullopt;
  const Signal inner(yours.begin() + 1, yours.end() - 1);
  const Signal inner_expected(expected.begin() + 1, expected.end() - 1);
  const double middle = best_scale(inner, inner_expected);
  if (!alike(inner, scaled(inner_expected, middle))) return std::nullopt;

  // Try each divisor that people use in place of the window's sum. What is left must be a matter of factors of two.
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
    if (!text.empty()) return Diagnosis{id, trim(text)};
  }
  const bool ends_are_right = alike({yours.front(), yours.back()}, {expected.front(), expected.back()});
  if (!ends_are_right || middle == 0 || is_about(middle, 1)) return std::nullopt;
  return Diagnosis{
      id, fmt::format("Bins 1 to N/2 − 1 are multiplied by {:.4g}, where their mirror images call for 2.", 2 * middle)};
}

}  // namespace fftbook
