// Costs are in vector instructions. They need only be good enough to make a short list, and to choose well with no
// clock.

#include "candidates.hpp"

#include <algorithm>
#include <bit>
#include <map>

namespace fftbook::library {
namespace {

template <typename Value>
struct Costed {
  Value value;
  double cost = 0;
};

template <typename Value>
void keep_cheapest(std::vector<Costed<Value>>& all, std::size_t most) {
  std::ranges::stable_sort(all, {}, &Costed<Value>::cost);
  if (all.size() > most) all.resize(most);
}

std::size_t lanes_within(std::size_t columns, const Machine& machine) {
  return std::min(machine.lanes, std::bit_floor(columns));
}

double vectors_in(std::size_t columns, std::size_t lanes) { return round_up(columns, lanes) / lanes; }  // NOLINT

/// Of one butterfly, with `tables` twiddles on each leg, and its legs `stride` apart.
double butterfly_cost(std::size_t radix, int tables, std::size_t stride, const Machine& machine) {
  const auto legs = static_cast<double>(radix);
  const double spills = std::max(0.0, legs + 3 - static_cast<double>(machine.registers)) * 2.2;
  // Legs that are a multiple of 4 KB apart share one set of the first cache, which has 8 or 12 places.
  const std::size_t sets = 4096 >> std::min(12, std::countr_zero(stride * machine.number_bytes));
  const double conflicts = radix > 8 * sets ? (machine.lanes * machine.number_bytes < cache_line ? 9 : 3.5) * legs : 0;
  return static_cast<double>(machine.instructions[radix]) + 3.5 * tables * (legs - 1) + 2 * legs + spills + conflicts +
         12;
}

/// Of taking `n` numbers once through the cache that holds `bytes`, in runs of `run_bytes`.
double traffic_cost(std::size_t n, std::size_t bytes, const Machine& machine, std::size_t run_bytes = 4096) {
  const double in_memory = 14 + 4096 / static_cast<double>(run_bytes);
  const double for_line = bytes > second_cache ? in_memory : bytes > first_cache ? 2 : 0;
  return for_line * static_cast<double>(n * machine.number_bytes) / cache_line;
}

/// Of the stage that merges transforms of `length`, in a line of `n`.
double line_stage_cost(std::size_t radix, std::size_t length, std::size_t n, const Machine& machine) {
  constexpr double call = 40;
  const std::size_t columns = n / radix;
  if (length > 1) {
    const std::size_t lanes = lanes_within(length, machine), blocks = columns / length;
    const double misaligned = length % lanes == 0 ? 0 : 2.0 * static_cast<double>(radix);
    return call + static_cast<double>(blocks) * vectors_in(length, lanes) *
                      (butterfly_cost(radix, 1, length, machine) + misaligned);
  }
  const std::size_t lanes = lanes_within(std::min(radix, columns), machine);
  const double transposes = static_cast<double>(round_up(radix, lanes) * std::countr_zero(lanes) + 2 * lanes);
  return call + vectors_in(columns, lanes) * (butterfly_cost(radix, 0, columns, machine) + transposes);
}

using Lists = std::vector<Costed<Lengths>>;

/// The cheapest lists of radices that multiply to `n`. `cost(radix, length)` is that of the
/// stage which merges transforms of `length`, or is negative if there is no such stage.
template <typename Cost>
Lists cheapest_lists(std::size_t n, std::size_t most, const Cost& cost) {
  std::map<std::size_t, Lists> lists{{1, Lists(1)}};
  for (auto& [length, known] : lists) {  // This reaches the greater lengths that it adds.
    keep_cheapest(known, most);
    for (const std::size_t radix : all_radices) {
      if (radix == 1 || n / length % radix != 0) continue;
      const double more = cost(radix, length);
      if (more < 0) continue;
      for (Costed<Lengths> longer : known) {
        longer.value.push_back(radix);
        longer.cost += more;
        lists[length * radix].push_back(longer);
      }
    }
  }
  return lists[n];
}

/// Costs are for the whole line of `n`, but for its first stage's trip to memory.
Lists line_lists(std::size_t n, const Machine& machine) {
  return cheapest_lists(n, 40, [&](std::size_t radix, std::size_t length) {
    // A stage sweeps through what it merges, and through as many twiddles.
    const std::size_t bytes = length * radix * machine.number_bytes;
    if (radix > greatest_factored_radix && 4 * bytes > second_cache) return -1.0;
    const double traffic =
        length == 1 ? 0
                    : traffic_cost(n, bytes, machine) + traffic_cost(n, std::min(2 * bytes, second_cache), machine) / 2;
    return line_stage_cost(radix, length, n, machine) + traffic;
  });
}

/// Costs are for one vector of each row.
Lists column_lists(std::size_t n, const Machine& machine) {
  return cheapest_lists(n, 10, [&](std::size_t radix, std::size_t length) {
    if (radix > greatest_factored_radix && length > 1) return -1.0;
    // The first and the last stage have legs in the matrix, whose stride may well be a power of two.
    const std::size_t stride = length == 1 || length * radix == n ? 4096 : 1;
    return butterfly_cost(radix, length > 1 ? 1 : 0, stride, machine) / static_cast<double>(radix) + 2;
  });
}

/// The vectors in a row of `bytes`.
std::size_t vectors_for(std::size_t bytes, const Machine& machine) {
  return std::max<std::size_t>(1, bytes / (machine.lanes * machine.number_bytes));
}

using Recipes = std::vector<Costed<Recipe>>;

/// `n` has_codelets(). Threads can share only a line whose last stage has two tables.
Recipes factorisations(std::size_t n, const Machine& machine, bool is_shared) {
  const std::size_t bytes = n * machine.number_bytes;
  const std::size_t most_table =
      is_shared && 4 * bytes > second_cache ? std::min(bytes / 2, second_cache / 4) : second_cache / 4;
  Recipes recipes;
  for (auto [list, cost] : line_lists(n, machine)) {
    if (list.size() == 1 && n > greatest_factored_radix) continue;
    cost +=
        traffic_cost(n, 2 * bytes, machine) + traffic_cost(n, 2 * bytes, machine, list.front() * machine.number_bytes);
    // A stage's table is as large as what it merges. Two short ones can take its place, and must in a long line.
    Recipe recipe{list, {}};
    for (bool is_worth_it = true; is_worth_it; cost += 2.5 * vectors_in(n, machine.lanes)) {
      const std::size_t table = recipe.rows() * machine.number_bytes;
      if (table <= most_table)
        recipes.push_back({{recipe.down, recipe.across.empty() ? Lengths{1} : recipe.across}, cost});
      is_worth_it = table >= first_cache && recipe.down.size() > 2 && recipe.down.back() <= greatest_factored_radix;
      recipe.across.insert(recipe.across.begin(), recipe.down.back());
      recipe.down.pop_back();
    }
  }
  std::ranges::stable_sort(recipes, {}, &Costed<Recipe>::cost);

  // The guess is often wrong about the first radix, which matters most. So each has its best few moved up the list.
  std::map<std::size_t, int> seen;
  for (auto& [recipe, cost] : recipes) cost *= 1 + 0.03 * seen[recipe.down.front()]++;
  keep_cheapest(recipes, 40);
  return recipes;
}

bool is_prime(std::size_t n) {
  for (std::size_t factor = 2; factor * factor <= n; ++factor) {
    if (n % factor == 0) return false;
  }
  return true;
}

bool suits_rader(std::size_t n) { return n > 2 && n < std::size_t{1} << 32 && is_prime(n); }

/// The lengths that Bluestein's algorithm could pad `n` to. A little more padding is cheap, if it brings better
/// radices.
Lengths padded_lengths(std::size_t n) {
  Lengths lengths;
  for (std::size_t unit = std::bit_ceil(n / 512 + 1); unit < n; unit *= 2) {
    const std::size_t m = unit * next_smooth((2 * n - 2 + unit - 1) / unit, 7);
    if (m <= 5 * n / 2 && std::ranges::count(lengths, m) == 0) lengths.push_back(m);
  }
  return lengths;
}

bool are_radices(std::span<const std::size_t> list, std::size_t greatest = greatest_radix) {
  return std::ranges::all_of(list, [&](std::size_t radix) {
    return radix > 1 && radix <= greatest && std::ranges::count(all_radices, radix) > 0;
  });
}

}  // namespace

std::vector<Recipe> line_candidates(std::size_t n, const Machine& machine, bool is_shared) {
  if (n == 1) return {{{1}, {1}}};
  Recipes all;
  const auto add = [&](std::size_t m, double transforms, double more) {
    for (const auto& [recipe, cost] : factorisations(m, machine, is_shared)) {
      if (serves_line(recipe, n)) all.push_back({recipe, transforms * cost + more});
    }
  };
  if (has_codelets(n)) {
    add(n, 1, 0);
  } else {
    if (suits_rader(n) && has_codelets(n - 1)) add(n - 1, 2, 7 * static_cast<double>(n));
    for (const std::size_t m : padded_lengths(n)) add(m, 2, 14 * vectors_in(m, machine.lanes));
  }
  std::ranges::stable_sort(all, {}, &Costed<Recipe>::cost);
  std::vector<Recipe> recipes;
  for (const auto& [recipe, cost] : all) recipes.push_back(recipe);
  return recipes;
}

std::vector<Recipe> column_candidates(std::size_t n, const Machine& machine, bool is_cold) {
  // Beyond the caches, each visit to a row should fetch as much as lets the tile stay in the second cache.
  const std::size_t row_bytes = !is_cold ? std::max<std::size_t>(128, std::bit_floor(first_cache / 2 / n))
                                         : std::clamp<std::size_t>(std::bit_floor(second_cache / 4 / n), 256, 2048);
  std::vector<Recipe> recipes;
  for (const auto& [list, cost] : column_lists(n, machine))
    recipes.push_back({list, {1}, vectors_for(row_bytes, machine)});
  return recipes;
}

std::vector<Recipe> with_other_tiles(const Recipe& recipe, const Machine& machine) {
  std::vector<Recipe> recipes{recipe};
  for (const std::size_t row_bytes : {512, 1024, 256, 2048, 128, 64}) {
    const Recipe other{recipe.down, recipe.across, vectors_for(row_bytes, machine)};
    if (other != recipe) recipes.push_back(other);
  }
  return recipes;
}

bool serves_line(const Recipe& recipe, std::size_t n) {
  const std::size_t m = recipe.size();
  if (m != n && !(m == n - 1 && suits_rader(n)) && !(m >= 2 * n - 2 && m <= 3 * n)) return false;
  if (!are_radices(recipe.down)) return false;
  if (recipe.across != Lengths{1}) return are_radices(recipe.across, greatest_factored_radix);
  return recipe.down.size() > 1 || m <= greatest_factored_radix;
}

bool serves_columns(const Recipe& recipe, std::size_t n) {
  return recipe.rows() == n && are_radices(recipe.down) &&
         are_radices(std::span(recipe.down).subspan(1), greatest_factored_radix);
}

}  // namespace fftbook::library
