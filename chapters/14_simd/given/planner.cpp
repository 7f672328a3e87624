// The search for a factorisation. There are far too many to time them all, so it settles one question at a time: the
// split, then the tiles, then each half's radices.

#include <algorithm>
#include <chrono>

#include "plan.hpp"

namespace fftbook::ch14 {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

/// The lengths whose transforms could serve for `n`: itself, or what Bluestein's algorithm could pad it to.
Lengths working_lengths(std::size_t n) {
  if (is_smooth(n)) return {n};
  Lengths lengths{next_smooth(2 * n - 2, 7)};
  // A little more padding is cheap, if it makes the matrix whole vectors both ways.
  for (std::size_t unit = 16; unit < n; unit *= 2) {
    const std::size_t m = unit * next_smooth((2 * n - 2 + unit - 1) / unit, 7);
    if (m <= 5 * n / 2 && m != lengths.back()) lengths.push_back(m);
  }
  return lengths;
}

template <typename Real>
class Search {
 public:
  explicit Search(std::size_t n) : n_(n), most_bytes_(memory_limit<Real>(n)) {
    for (const std::size_t m : working_lengths(n_)) {
      for (const Recipe& recipe : splits_of(m, hardware)) splits_.push_back(recipe);
    }
    std::ranges::stable_sort(splits_, {}, [&](const Recipe& recipe) { return estimated_cost(recipe, hardware); });
    if (splits(1).empty()) most_bytes_ = std::max(most_bytes_, short_plan_bytes);
    while (splits(1).empty()) most_bytes_ *= 2;  // Vectors wider than any of today's would still get a plan.
  }

  /// The most promising factorisations, with narrower tiles where the memory limit demands it.
  [[nodiscard]] std::vector<Recipe> splits(std::size_t most) const {
    std::vector<Recipe> chosen;
    for (Recipe recipe : splits_) {
      while (recipe.tile > 1 && !fits(recipe)) recipe.tile /= 2;
      if (!fits(recipe) || chosen.size() >= most) continue;
      chosen.push_back(recipe);
      // A split that loses with high radices can win with low ones, whose fewer legs compete less for the cache.
      const Recipe low = with_low_radices(recipe, hardware);
      if (low != recipe && fits(low) && chosen.size() < most) chosen.push_back(low);
    }
    return chosen;
  }

  /// The fastest of as many `recipes`, from the first on, as `seconds` allows.
  Recipe contest(std::vector<Recipe> recipes, double seconds) {
    constexpr double timings_each = 6;
    const auto start = Clock::now();
    std::erase_if(recipes, [&](const Recipe& recipe) { return recipe != recipes.front() && !fits(recipe); });
    std::vector<FourStep<Real>> entrants;
    double seconds_needed = 0;
    for (const Recipe& recipe : recipes) {
      if (!entrants.empty() && seconds_since(start) + seconds_needed > seconds) break;
      entrants.emplace_back(recipe);
      seconds_needed += timings_each * time(entrants.back(), recipe.size());
    }

    // A machine's speed drifts, and that can decide a close contest. So if there is time, hold several.
    std::vector<int> wins(entrants.size());
    for (int held = 0; held == 0 || (held < 7 && seconds_since(start) + seconds_needed < seconds / 3); ++held) {
      ++wins.at(fastest(entrants.size(), [&](std::size_t i) { return time(entrants.at(i), recipes[i].size()); }));
    }
    return recipes[std::ranges::max_element(wins) - wins.begin()];
  }

  const Hardware hardware = FourStep<Real>::hardware();

 private:
  [[nodiscard]] bool fits(const Recipe& recipe) const {
    const std::size_t bluestein = recipe.size() == n_ ? 0 : (n_ + 3 * recipe.size()) * hardware.number_bytes;
    return bluestein + FourStep<Real>::bytes_for(recipe) <= most_bytes_;
  }

  /// The seconds for a number of transforms that depends on `n_` alone, and that dwarfs the clock's own cost.
  double time(FourStep<Real>& entrant, std::size_t m) {
    in_.resize(std::max(m, in_.size()), {1, -1});
    out_.resize(in_.size());
    const auto run = [&] { entrant.execute({in_.data(), m}, {out_.data(), m}, Direction::forward); };
    const std::size_t repeats = 1 + (std::size_t{1} << 17) / (n_ + 64);
    if (repeats > 1) run();  // This brings the entrant's tables into the caches.
    const auto start = Clock::now();
    for (std::size_t i = 0; i < repeats; ++i) run();
    return seconds_since(start);
  }

  std::size_t n_;
  std::size_t most_bytes_;
  std::vector<Recipe> splits_;
  AlignedVector<std::complex<Real>> in_, out_;
};

}  // namespace

template <typename Real>
Recipe choose_recipe(std::size_t n, Effort effort) {
  // Beyond this, not even two factorisations can be compared within a second.
  constexpr std::size_t most_bytes_measured = 32 << 20;
  Search<Real> search(n);
  const std::vector<Recipe> splits = search.splits(24);
  const bool is_too_long = splits.front().size() * search.hardware.number_bytes > most_bytes_measured;
  if (effort == Effort::estimate || is_too_long) return splits.front();

  const auto start = Clock::now();
  Recipe best = search.contest(splits, 0.3);
  const auto improve = [&](const std::vector<Recipe>& others, double deadline) {
    if (seconds_since(start) < deadline) best = search.contest(others, deadline - seconds_since(start));
  };
  improve(with_other_tiles(best, search.hardware), 0.9);
  improve(with_other_radices(best, &Recipe::down, search.hardware), 1.0);
  improve(with_other_radices(best, &Recipe::across, search.hardware), 1.1);
  return best;
}

template Recipe choose_recipe<float>(std::size_t, Effort);
template Recipe choose_recipe<double>(std::size_t, Effort);

}  // namespace fftbook::ch14
