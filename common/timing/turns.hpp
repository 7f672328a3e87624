/// @file
/// Tells which of two programs is faster, when they cannot share a process.
///
/// The two take turns, and each turn is a new process. So a machine that changes speed affects both alike, and whatever
/// is fixed for the life of a process, such as its addresses or its core, varies between turns as any other noise does.
#pragma once

#include <functional>
#include <optional>

#include "timing/range.hpp"

namespace fftbook {

/// One run of one program.
struct Turn {
  std::vector<double> seconds;  ///< For each case.
  double elapsed = 0;           ///< How long the whole run took.
};

enum class Speed { same, faster, slower, unknown };

/// What the ratios of one time to another show.
inline Speed speed_of(const Range& ratio, double margin = 1.1) {
  // The placing of the same code in memory can be worth a few percent, which is what the margin allows for. A few
  // rounds may all be lucky, and then only a gap that no noise makes is believed.
  const bool has_enough = ratio.samples >= 5;
  if (!has_enough) margin = 4;
  if (ratio.low > margin) return Speed::slower;
  if (ratio.high < 1 / margin) return Speed::faster;
  constexpr double widest_range = 1.5;
  return has_enough && ratio.high < widest_range && ratio.low > 1 / widest_range ? Speed::same : Speed::unknown;
}

/// The outcome of some rounds, in each of which both programs had a turn.
struct Match {
  struct Case {
    double seconds = 0, other_seconds = 0;  ///< The medians.
    Range ratio;

    /// Among many cases one may be lucky, so a single case needs a wider margin than all of them together.
    [[nodiscard]] Speed speed() const { return speed_of(ratio, 1.25); }
  };
  std::vector<Case> cases;
  Range ratio;  ///< Of the first program's time to the other's: in each round, the geometric mean of the cases.

  [[nodiscard]] bool has_case(Speed wanted) const {
    return std::ranges::any_of(cases, [&](const Case& each) { return each.speed() == wanted; });
  }

  /// Gains in some cases and losses in others are not the same speed, even if they cancel.
  [[nodiscard]] Speed speed() const {
    const bool gains = has_case(Speed::faster), loses = has_case(Speed::slower);
    if (gains && loses) return Speed::unknown;
    const Speed overall = speed_of(ratio);
    if (overall == Speed::faster || overall == Speed::slower) return overall;
    return gains ? Speed::faster : loses ? Speed::slower : overall;
  }
};

inline Match match_of(const std::vector<Turn>& first, const std::vector<Turn>& other) {
  const std::size_t cases = first.front().seconds.size();
  Match match;
  std::vector<double> means(first.size(), 1);
  for (std::size_t i = 0; i < cases; ++i) {
    std::vector<double> ours, theirs, ratios;
    for (std::size_t round = 0; round < first.size(); ++round) {
      ours.push_back(first[round].seconds.at(i));
      theirs.push_back(other[round].seconds.at(i));
      ratios.push_back(ours.back() / theirs.back());
      means[round] *= std::pow(ratios.back(), 1 / static_cast<double>(cases));
    }
    match.cases.push_back({range_of(ours).median, range_of(theirs).median, range_of(ratios)});
  }
  match.ratio = range_of(means);
  return match;
}

/// Plays rounds until the outcome is clear, or too much time has gone. `run(side)` gives side 0 or 1 a turn, and
/// returns nothing if that failed, which ends the match with no outcome.
inline std::optional<Match> take_turns(const std::function<std::optional<Turn>(std::size_t side)>& run) {
  constexpr std::size_t usual_rounds = 12, most_rounds = 30;
  constexpr double usual_seconds = 20, most_seconds = 90;
  std::vector<Turn> turns[2];
  double elapsed = 0;
  for (std::size_t round = 1;; ++round) {
    // The order changes, so that neither always follows the other.
    for (const std::size_t side : {round % 2, 1 - round % 2}) {
      const std::optional<Turn> turn = run(side);
      if (!turn) return std::nullopt;
      turns[side].push_back(*turn);
      elapsed += turn->elapsed;
    }
    Match match = match_of(turns[0], turns[1]);
    // While the range is wide, more rounds may yet show a difference.
    const Speed speed = speed_of(match.ratio);
    const bool is_clear = speed == Speed::faster || speed == Speed::slower || match.ratio.high < 1.2 * match.ratio.low;
    if (round == most_rounds || elapsed > most_seconds) return match;
    if (elapsed > usual_seconds ? speed != Speed::unknown : round >= usual_rounds && is_clear) return match;
  }
}

}  // namespace fftbook
