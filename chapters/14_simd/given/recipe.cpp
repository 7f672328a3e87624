#include "recipe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "support/text.hpp"

namespace fftbook::ch14 {
namespace {

/// Instructions for each vector of complex numbers that goes through a stage: chapter 11's count divided by the radix,
/// the twiddle, the loads and stores, and more of those where the legs outnumber the registers.
double stage_cost(std::size_t radix, const Hardware& hardware) {
  static const std::map<std::size_t, double> arithmetic{{1, 0}, {2, 2},  {3, 4},   {4, 4},   {5, 7},   {6, 6},  {7, 10},
                                                        {8, 7}, {9, 11}, {10, 10}, {11, 14}, {13, 16}, {16, 10}};
  const std::size_t roomy_radix =
      hardware.lanes * hardware.number_bytes >= 128 ? 16 : 6;  // AVX-512 has twice the registers.
  const double spills = radix > roomy_radix ? 0.9 * static_cast<double>(radix - roomy_radix) : 0;
  return arithmetic.at(radix) + 4 + 7 + spills;
}

double cost_of(const Lengths& radices, const Hardware& hardware) {
  double cost = 0;
  for (const std::size_t radix : radices) cost += stage_cost(radix, hardware);
  return cost;
}

/// Adds to `found` each list that continues `start` with radices that never rise, and that multiply to `n`.
void list_radices(std::size_t n, Lengths& start, std::vector<Lengths>& found) {
  if (n == 1) found.push_back(start.empty() ? Lengths{1} : start);
  for (const std::size_t radix : Radices::values) {
    if (radix == 1 || n % radix != 0 || (!start.empty() && radix > start.back())) continue;
    if (radix == 2 && !start.empty() && start.back() == 2) continue;  // A four is always better.
    start.push_back(radix);
    list_radices(n / radix, start, found);
    start.pop_back();
  }
}

/// The cheapest come first. In each, the greatest radix is first, where it needs no twiddles.
std::vector<Lengths> radices_for(std::size_t n, const Hardware& hardware) {
  std::vector<Lengths> found;
  Lengths start;
  list_radices(n, start, found);
  std::ranges::stable_sort(found, {}, [&](const Lengths& radices) { return cost_of(radices, hardware); });
  return found;
}

/// The share by which a tile's stages slow down as it outgrows a typical first cache, and then a second.
double cache_penalty(std::size_t tile_bytes) {
  const double doublings = std::log2(static_cast<double>(tile_bytes) / (16 << 10));
  return 0.1 * std::max(0.0, doublings) + 0.2 * std::max(0.0, doublings - 3);
}

/// For `count` transforms by `radices`, `tile` vectors at a time.
double half_cost(const Lengths& radices, std::size_t count, std::size_t tile, const Hardware& hardware) {
  const std::size_t length = product(radices);
  const std::size_t vectors = (count + hardware.lanes - 1) / hardware.lanes;
  const double ragged_edge = count % hardware.lanes == 0 ? 0 : 25;
  const double penalty = cache_penalty(length * std::min(tile, vectors) * hardware.lanes * hardware.number_bytes);
  return static_cast<double>(length) *
         (static_cast<double>(vectors) * (cost_of(radices, hardware) + 8) * (1 + penalty) + ragged_edge);
}

}  // namespace

std::string to_string(const Recipe& recipe) {
  const auto dotted = [](const Lengths& radices) {
    Strings numbers;
    for (const std::size_t radix : radices) numbers.push_back(std::to_string(radix));
    return join(numbers, "·");
  };
  return fmt::format("{} × {}, tile {}W{}", dotted(recipe.down), dotted(recipe.across), recipe.tile,
                     recipe.detour ? ", detour" : "");
}

void check_tile(const char* function, std::size_t first, std::size_t width, std::size_t widest, std::size_t columns) {
  if (width <= widest && first < columns && width <= columns - first) return;
  throw std::out_of_range(
      fmt::format("{} was given {} columns from column {} on. The matrix has {}, and a tile has at most {}. The last "
                  "tile may be narrower.",
                  function, width, first, columns, widest));
}

double estimated_cost(const Recipe& recipe, const Hardware& hardware) {
  const std::size_t vectors = recipe.size() / hardware.lanes;
  const double saved = recipe.is_strip(hardware.lanes) ? 12 * static_cast<double>(vectors) : 0;  // One pass fewer.
  return half_cost(recipe.down, recipe.columns(), recipe.tile, hardware) +
         half_cost(recipe.across, recipe.rows(), recipe.tile, hardware) - saved;
}

std::vector<Recipe> splits_of(std::size_t n, const Hardware& hardware) {
  // Beyond the caches, each visit to a row is expensive, and should fetch a few cache lines.
  const std::size_t row_bytes = n * hardware.number_bytes > (1 << 20) ? 256 : 128;
  const std::size_t tile = std::max<std::size_t>(1, row_bytes / (hardware.lanes * hardware.number_bytes));
  const auto cheapest = [&](std::size_t length) { return radices_for(length, hardware).front(); };
  std::vector<Recipe> recipes;
  for (std::size_t shorter = 1; shorter * shorter <= n; ++shorter) {
    if (n % shorter != 0) continue;
    recipes.push_back({cheapest(n / shorter), cheapest(shorter), tile});
    if (shorter * shorter < n) recipes.push_back({recipes.back().across, recipes.back().down, tile});
  }
  for (Recipe& recipe : recipes) {
    if (recipe.is_strip(hardware.lanes)) recipe = {recipe.down, {recipe.columns()}, recipe.columns() / hardware.lanes};
  }
  // Other things being equal, the squarest matrix has the smallest tiles.
  std::ranges::stable_sort(recipes, {}, [&](const Recipe& recipe) {
    return estimated_cost(recipe, hardware) + static_cast<double>(recipe.rows() + recipe.columns());
  });
  return recipes;
}

Recipe with_low_radices(Recipe recipe, const Hardware& hardware) {
  const auto cheapest_low = [&](std::size_t length) {
    const std::vector<Lengths> lists = radices_for(length, hardware);
    return *std::ranges::find_if(lists, [](const Lengths& radices) {
      return std::ranges::none_of(radices, [](std::size_t radix) { return radix % 8 == 0; });
    });
  };
  recipe.down = cheapest_low(recipe.rows());
  if (!recipe.is_strip(hardware.lanes)) recipe.across = cheapest_low(recipe.columns());
  return recipe;
}

std::vector<Recipe> with_other_tiles(const Recipe& recipe, const Hardware& hardware) {
  std::vector<Recipe> recipes{recipe};
  if (recipe.is_strip(hardware.lanes)) return recipes;
  const std::size_t longer = std::max(recipe.rows(), recipe.columns());
  const bool is_ragged = recipe.rows() % hardware.lanes != 0 || recipe.columns() % hardware.lanes != 0;
  for (std::size_t tile = 1; tile <= 32 && tile * hardware.lanes < 2 * longer; tile *= 2) {
    for (const bool detour : {false, true}) {
      const Recipe other{recipe.down, recipe.across, tile, detour};
      if (other != recipe && !(detour && is_ragged)) recipes.push_back(other);
    }
  }
  return recipes;
}

std::vector<Recipe> with_other_radices(const Recipe& recipe, Lengths Recipe::*half, const Hardware& hardware) {
  constexpr std::size_t most_lists = 4;
  std::vector<Lengths> lists = radices_for(product(recipe.*half), hardware);
  lists.resize(std::min(lists.size(), most_lists));
  std::vector<Recipe> recipes{recipe};
  if (half == &Recipe::across && recipe.is_strip(hardware.lanes)) return recipes;
  for (Lengths& radices : lists) {
    for (int order = 0; order < 2; ++order, std::ranges::reverse(radices)) {
      Recipe other = recipe;
      other.*half = radices;
      if (std::ranges::count(recipes, other) == 0) recipes.push_back(other);
    }
  }
  return recipes;
}

}  // namespace fftbook::ch14
