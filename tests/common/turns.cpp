// What is concluded from times. They are scripted here, so no clock decides a test.

#include "timing/turns.hpp"

#include <doctest/doctest.h>

#include <numeric>
#include <random>

#include "timing/timer.hpp"

namespace fftbook {
namespace {

/// Two programs on a machine with every kind of noise that a comparison meets.
struct Script {
  std::vector<double> ratios;  ///< The truth, for each case.
  bool is_busy = false;
  double seconds_a_turn = 0.1;
  std::size_t turns = 0;

  Match play(unsigned seed) {
    std::mt19937 random(seed);
    const auto draw = [&] { return static_cast<double>(random()) / std::mt19937::max(); };
    bool shares_core = false;
    return take_turns([&](std::size_t side) {
             Turn turn{.elapsed = seconds_a_turn};
             const double drift = 1 + 0.005 * static_cast<double>(++turns), layout = 1 + 0.15 * draw();
             for (const double ratio : ratios) {
               if (is_busy && draw() < 0.1) shares_core = !shares_core;
               const double interruption = is_busy && draw() < 0.02 ? 5 : 1;
               turn.seconds.push_back((side == 0 ? ratio : 1) * drift * layout * (shares_core ? 1.6 : 1) *
                                      interruption);
             }
             return turn;
           })
        .value_or(Match());
  }
};

std::vector<double> six_of(double ratio) { return {ratio, ratio, ratio, ratio, ratio, ratio}; }

}  // namespace

TEST_CASE("a range leaves out as many extremes as the sign test allows") {
  const auto range_of_first = [](std::size_t count) {
    std::vector<double> samples(count);
    std::iota(samples.rbegin(), samples.rend(), 1);
    const Range range = range_of(samples);
    return std::vector{range.low, range.median, range.high};
  };
  CHECK(range_of_first(1) == std::vector<double>{1, 1, 1});
  CHECK(range_of_first(11) == std::vector<double>{1, 6, 11});
  CHECK(range_of_first(12) == std::vector<double>{2, 7, 11});
  CHECK(range_of_first(30) == std::vector<double>{8, 16, 23});
}

TEST_CASE("the same code is never called different, and twice the work always is") {
  for (unsigned seed = 0; seed < 100; ++seed) {
    const bool is_busy = seed % 2 == 0;
    CAPTURE(seed);
    CHECK(Script{six_of(1), is_busy}.play(seed).speed() == Speed::same);
    CHECK(Script{six_of(1.05), is_busy}.play(seed).speed() == Speed::same);  // As from a lucky alignment.
    CHECK(Script{six_of(2), is_busy}.play(seed).speed() == Speed::slower);
    CHECK(Script{six_of(0.5), is_busy}.play(seed).speed() == Speed::faster);
  }
}

TEST_CASE("a difference at some sizes is not averaged away") {
  CHECK(Script{{1, 1, 1, 1, 1, 1.6}}.play(1).speed() == Speed::slower);
  const Match mixed = Script{{0.5, 1, 2}}.play(1);
  CHECK(mixed.speed() == Speed::unknown);
  CHECK(mixed.cases[0].speed() == Speed::faster);
  CHECK(mixed.cases[1].speed() == Speed::same);
}

TEST_CASE("slow programs get few turns, and then only a wide gap is believed") {
  Script far{six_of(500), false, 15}, near{six_of(2), false, 50};
  CHECK(far.play(1).speed() == Speed::slower);
  CHECK(far.turns == 2);
  CHECK(near.play(1).speed() == Speed::unknown);
}

TEST_CASE("the sides take turns to go first, and a failure ends the match") {
  std::vector<std::size_t> order;
  CHECK_FALSE(take_turns([&](std::size_t side) {
    order.push_back(side);
    return order.size() < 6 ? std::optional(Turn{{1}}) : std::nullopt;
  }));
  CHECK(order == std::vector<std::size_t>{1, 0, 0, 1, 1, 0});
}

TEST_CASE("an interruption widens a race's range, and does not move the best time") {
  int calls = 0;
  const Timer interrupted = [&](int repeats) { return repeats * (++calls % 4 == 0 ? 0.04 : 0.01); };
  const Race result = race(interrupted, [](int repeats) { return repeats * 0.02; });
  CHECK(result.speedup == doctest::Approx(2));
  CHECK(result.speedups.low == doctest::Approx(0.5));
  CHECK(result.speedups.high == doctest::Approx(2));
  CHECK(best_seconds_of(interrupted) == doctest::Approx(0.01));
}

}  // namespace fftbook
