#include "contest.hpp"

#include <algorithm>
#include <chrono>

namespace fftbook::library {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

struct Runner {
  const Recipe* recipe;
  Entrant entrant;
  std::vector<double> timings;

  void time() {
    if (entrant.repeats > 1) entrant.run();  // This brings its tables into the caches.
    const auto start = Clock::now();
    for (std::size_t i = 0; i < entrant.repeats; ++i) entrant.run();
    timings.push_back(seconds_since(start));
    std::ranges::sort(timings);
  }

  /// Other programs only ever add to a time. But the very least may be luck, such as a cache that happened to be warm.
  [[nodiscard]] double seconds() const { return timings[timings.size() / 4]; }
};

}  // namespace

Recipe fastest(const std::vector<Recipe>& recipes, const std::function<Entrant(const Recipe&)>& enter, double seconds) {
  if (recipes.size() == 1) return recipes.front();
  const auto start = Clock::now();
  std::vector<Runner> runners;
  for (const Recipe& recipe : recipes) {
    if (runners.size() >= 2 && seconds_since(start) > seconds / 3) break;
    if (Entrant entrant = enter(recipe); entrant.run) runners.emplace_back(Runner{&recipe, std::move(entrant)}).time();
  }

  // As in chapter 14: time them in turn, so that a busy spell harms all alike, and then drop the slower half.
  for (int round = 0; runners.size() > 1; ++round) {
    constexpr int most_timings = 6;
    for (int timing = 0; timing == 0 || (timing < most_timings && seconds_since(start) < seconds * (round + 3) / 7);
         ++timing) {
      for (Runner& runner : runners) runner.time();
    }
    std::ranges::stable_sort(runners, {}, &Runner::seconds);
    runners.resize((runners.size() + 1) / 2);
  }
  return runners.empty() ? recipes.front() : *runners.front().recipe;
}

}  // namespace fftbook::library
