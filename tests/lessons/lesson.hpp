/// @file
/// Looks for computed numbers in a lesson's text.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <span>

#include "core/types.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace fftbook {

inline void check_says(const std::string& chapter, const std::string& words) {
  const std::string lesson = read_file(FFTBOOK_ROOT "/chapters/" + chapter + "/README.md");
  CHECK_MESSAGE(contains(replace_all(replace_all(lesson, "\n", " "), "−", "-"), words), chapter, " lacks ", words);
}

/// As one would write it by hand: "8", "-4i" or "-2 + 9.66i". `gap` stands on each side of the middle sign.
inline std::string by_hand(Complex value, const std::string& gap = " ", double scale = 100) {
  const double re = std::round(value.real() * scale) / scale + 0.0, im = std::round(value.imag() * scale) / scale;
  if (im == 0) return fmt::format("{}", re);
  if (re == 0) return fmt::format("{}i", im);
  return fmt::format("{0}{1}{2}{1}{3}i", re, gap, im < 0 ? '-' : '+', std::abs(im));
}

inline std::string list_of(std::span<const Complex> values) {
  Strings items;
  for (const Complex value : values) items.push_back(by_hand(value));
  return join(items, ", ");
}

/// In TeX, row by row.
inline std::string matrix_of(std::span<const Complex> values, std::size_t columns) {
  std::string text;
  for (std::size_t i = 0; i < values.size(); ++i)
    text += (i == 0 ? "" : i % columns == 0 ? R"( \\ )" : " & ") + by_hand(values[i], "");
  return "{pmatrix} " + text + R"( \end)";
}

}  // namespace fftbook
