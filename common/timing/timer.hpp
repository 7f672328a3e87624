/// @file
/// Timing that can be trusted: warmed up, repeated, and alternated with whatever it is compared to.
#pragma once

#include <functional>

#include "timing/range.hpp"

namespace fftbook {

/// Does some work `repeats` times and returns the seconds that took in all.
using Timer = std::function<double(int repeats)>;

/// Times `work` by the host's clock.
Timer cpu_timer(const std::function<void()>& work);

inline constexpr int usual_rounds = 11;

/// The median time of one run.
double median_seconds(const Timer& timer);

/// The time of one run in the best of a few short samples. Other programs only ever add to a time, and a short sample
/// has a good chance of not being interrupted.
double best_seconds_of(const Timer& timer);

struct Race {
  double seconds = 0;
  double peer_seconds = 0;
  double speedup = 0;  ///< peer_seconds ÷ seconds, of the round in which that ratio was the median.
  double spread = 0;   ///< The interquartile range of the rounds' ratios, as a share of their median.
  Range speedups;      ///< Of all the rounds.
};

/// Times the two in turn, round after round, so that a machine that speeds up or slows down affects both alike.
/// Long runs get fewer than `most_rounds`.
Race race(const Timer& subject, const Timer& peer, int most_rounds = usual_rounds);

}  // namespace fftbook
