#include "24_gpu_any_length/given/recipe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace fftbook::ch24 {

int Recipe::slots() const { return std::reduce(radices.begin(), radices.end(), 1, std::multiplies()); }

int Recipe::place(int row, int slot) const {
  const int innermost = radices.back(), gap = radices.size() > 1 && innermost % 2 == 0 ? 1 : 0;
  const auto padded = [&](int index) { return index + index / innermost * gap; };
  const int pitch = padded(std::max(slots(), middle) - 1) + 1 + after_row;
  return row * pitch + row / last * after_group + row / (first * last) * after_fft + padded(slot);
}

std::string Recipe::layout(const std::string& point) const {
  return fmt::format(
      "{0}Layout<{1}, {0}Factors<{2}, {3}, {4}>, {0}Radices<{5}>, {0}BlockSize<{6}, {7}, {8}>, "
      "{0}Padding<{9}, {10}, {11}, {0}Lanes::{12}>>",
      "fftbook::ch24::", point, first, middle, last, fmt::join(radices, ", "), ffts, threads, blocks, after_row,
      after_group, after_fft, is_across_rows ? "across" : "along");
}

std::string Recipe::type(const std::string& point) const {
  const char* const name = method == Method::rader ? "Rader" : method == Method::bluestein ? "Bluestein" : "MixedRadix";
  return fmt::format("fftbook::ch24::{}<{}>", name, layout(point));
}

std::string to_string(const Recipe& recipe) {
  const char* const name = recipe.method == Method::rader       ? "Rader, "
                           : recipe.method == Method::bluestein ? "Bluestein, "
                                                                : "";
  std::vector<std::string> parts;
  if (recipe.first > 1) parts.push_back(std::to_string(recipe.first));
  if (recipe.method != Method::mixed_radix || recipe.radices.size() > 1) {
    parts.push_back(fmt::format("{} ({}{})", recipe.middle, name, fmt::join(recipe.radices, "·")));
  } else if (recipe.middle > 1 || recipe.n() == 1) {
    parts.push_back(std::to_string(recipe.middle));
  }
  if (recipe.last > 1) parts.push_back(std::to_string(recipe.last));
  return fmt::format("{}", fmt::join(parts, " × "));
}

}  // namespace fftbook::ch24
