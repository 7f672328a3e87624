#include "24_gpu_any_length/given/planner.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "11_butterfly_generator/butterfly_generator.hpp"
#include "24_gpu_any_length/given/costs.hpp"
#include "core/lengths.hpp"

namespace fftbook::ch24 {
namespace {

constexpr int greatest_radix = ch11::greatest_radix;
using Passes = std::vector<int>;

/// Adds to `found` each way to go on from `start` to `count` radices that multiply to `rest`, the least first.
void factorise(int rest, std::size_t count, Passes& start, std::vector<Passes>& found) {
  if (start.size() == count) {
    if (rest == 1) found.push_back(start);
    return;
  }
  for (int radix = start.empty() ? 2 : start.back(); radix <= std::min(rest, greatest_radix); ++radix) {
    if (rest % radix != 0) continue;
    start.push_back(radix);
    factorise(rest / radix, count, start, found);
    start.pop_back();
  }
}

/// The ways to do `slots` in the fewest passes, or in one more.
std::vector<Passes> passes_for(int slots) {
  if (slots == 1) return {{1}};
  std::vector<Passes> found;
  Passes start;
  if (!is_smooth(slots, greatest_radix)) return found;
  std::size_t count = 1;
  for (; found.empty(); ++count) factorise(slots, count, start, found);
  if (count <= 4) factorise(slots, count, start, found);
  return found;
}

bool is_prime(int n) {
  int factor = 2;
  while (factor * factor <= n && n % factor != 0) ++factor;
  return n > 1 && factor * factor > n;
}

/// The radices that a first or a last pass may have.
std::vector<int> outer_radices(const Job& job) {
  if (job.is_round_trip) return {1};
  constexpr int greatest_prime = 53;
  int rough = job.n;
  std::vector<int> radices{1};
  for (int radix = 2; radix <= greatest_radix; ++radix) {
    if (job.n % radix == 0) radices.push_back(radix);
    while (rough % radix == 0) rough /= radix;
  }
  // Only float has the registers for given/prime_butterfly.cuh, and a prime that is alone is quicker in the middle.
  // A greater one would take seconds to compile.
  for (int radix = greatest_radix + 1; radix <= greatest_prime && job.point_bytes == 8; ++radix) {
    if (rough % radix == 0 && rough > radix) radices.push_back(radix);
  }
  return radices;
}

/// The few cheapest ways to transform a row of `middle` samples, as recipes with no first or last pass.
std::vector<Recipe> middles(int middle, const Job& job) {
  std::vector<Recipe> all;
  const auto add = [&](Method method, int slots) {
    std::multimap<double, Passes> by_work;
    for (Passes& passes : passes_for(slots)) by_work.emplace(row_work(passes), std::move(passes));
    for (auto way = by_work.begin(); way != by_work.end() && std::distance(by_work.begin(), way) < 2; ++way)
      all.push_back({.method = method, .middle = middle, .radices = way->second});
  };
  if (is_smooth(middle, greatest_radix)) {
    add(Method::mixed_radix, middle);
    return all;
  }
  if (job.is_round_trip) return all;
  // Any length from 2P − 2 up will do for Bluestein's circle, and one a little longer may have cheaper radices.
  const int least = 2 * middle - 2;
  for (int slots = least; slots <= least + least / 4; ++slots) {
    if (is_smooth(slots, 13)) add(Method::bluestein, slots);
  }
  std::ranges::stable_sort(all, {}, [&](const Recipe& way) { return row_work(way.radices); });
  all.resize(std::min<std::size_t>(all.size(), 6));
  if (is_prime(middle)) add(Method::rader, middle - 1);
  return all;
}

/// How many butterflies one FFT has in its pass of the greatest radix.
int longest_butterflies(const Recipe& recipe) {
  const int greatest = std::ranges::max(recipe.radices), outer = std::max(recipe.first, recipe.last);
  return greatest >= outer ? recipe.first * recipe.last * recipe.slots() / greatest : recipe.n() / outer;
}

/// The same factorisation with its cheapest block, and that cost.
std::pair<double, Recipe> with_best_block(Recipe recipe, const Job& job) {
  std::pair<double, Recipe> best{INFINITY, recipe};
  const bool is_tile = job.loads_across || job.stores_across;
  const int bytes = recipe.first * recipe.last * std::max(recipe.slots(), recipe.middle) * job.point_bytes;
  // A tile is at least a sector wide. Other blocks hold from 4 to 64 KB, or else one FFT.
  const int fewest = is_tile ? 32 / job.point_bytes : std::max(1, (4 << 10) / bytes);
  const int most = std::max(fewest, (is_tile && bytes >= (4 << 10) ? 160 << 10 : 64 << 10) / bytes);
  for (recipe.ffts = fewest; recipe.ffts <= most; recipe.ffts += is_tile ? recipe.ffts : 1 + recipe.ffts / 4) {
    // The threads should share out the butterflies of some pass with few left over.
    const int points = recipe.ffts * recipe.n(), slots = recipe.rows() * recipe.slots();
    const int fewest_butterflies = recipe.ffts * longest_butterflies(recipe);
    for (const int threads : {fewest_butterflies, fewest_butterflies / 2, slots / std::max(8, recipe.radices.front()),
                              points / std::max(8, recipe.first), points / std::max(8, recipe.last)}) {
      recipe.threads = std::max(1, (threads + 31) / 32) * 32;
      const double cost = cost_of(recipe, job);
      if (cost < best.first) best = {cost, recipe};
    }
  }
  return best;
}

/// The same factorisation in blocks of one to eight warps, where nearly every thread has one of the longest
/// butterflies.
std::vector<Recipe> with_other_blocks(const Recipe& best, const Job& job) {
  std::vector<Recipe> others;
  for (Recipe other = best; const int threads : {32, 64, 128, 256}) {
    other.threads = threads;
    other.ffts = threads / longest_butterflies(best);
    if (other.ffts > 0 && other != best && !std::isinf(cost_of(other, job))) others.push_back(other);
  }
  return others;
}

}  // namespace

std::vector<Recipe> recipes_for(const Job& job, std::size_t most) {
  if (static_cast<std::size_t>(job.n) * job.point_bytes > job.shared_bytes) return {};
  const std::vector<int> outer = outer_radices(job);
  std::map<int, std::vector<Recipe>> by_middle;
  std::multimap<double, Recipe> by_cost;
  for (const int first : outer) {
    for (const int last : outer) {
      if (job.n % (first * last) != 0) continue;
      const int middle = job.n / (first * last);
      if (!by_middle.contains(middle)) by_middle[middle] = middles(middle, job);
      for (Recipe recipe : by_middle[middle]) {
        recipe.first = first;
        recipe.last = last;
        by_cost.insert(with_best_block(recipe, job));
      }
    }
  }

  std::vector<Recipe> likely;
  for (const auto& [cost, recipe] : by_cost) {
    if (!std::isinf(cost) && likely.size() < most_factorisations) likely.push_back(recipe);
  }
  if (!likely.empty()) std::ranges::copy(with_other_blocks(likely.front(), job), std::back_inserter(likely));
  likely.resize(std::min(most, likely.size()));
  for (Recipe& recipe : likely) {
    choose_padding(recipe, job);
    recipe.blocks = resident_blocks(recipe, job);
  }
  return likely;
}

}  // namespace fftbook::ch24
