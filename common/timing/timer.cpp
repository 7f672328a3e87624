#include "timing/timer.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

namespace fftbook {
namespace {

/// A warmed-up timer, with enough repeats in each sample to dwarf the clock's resolution.
class Sampler {
 public:
  explicit Sampler(const Timer& timer, double shortest_sample = 2e-3) : timer_(timer) {
    constexpr int most_repeats = 1 << 20;
    // A run of several seconds is its own warm-up.
    if ((seconds_ = timer_(1)) > 1) return;
    while ((seconds_ = timer_(repeats_)) < shortest_sample && repeats_ < most_repeats) repeats_ *= 2;
  }

  [[nodiscard]] double sample() const { return timer_(repeats_) / repeats_; }

  /// Long runs vary little, and nobody wants to wait for eleven of them.
  [[nodiscard]] int rounds(int most) const {
    return seconds_ > 2 ? 1 : seconds_ > 0.5 ? 3 : seconds_ > 0.05 ? 5 : most;
  }

  /// Of one run, when warming up ended.
  [[nodiscard]] double last() const { return seconds_ / repeats_; }

 private:
  const Timer& timer_;
  int repeats_ = 1;
  double seconds_ = 0;
};

}  // namespace

Timer cpu_timer(const std::function<void()>& work) {
  return [work](int repeats) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < repeats; ++i) work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
}

double median_seconds(const Timer& timer) {
  const Sampler sampler(timer);
  std::vector<double> samples(sampler.rounds(usual_rounds));
  for (double& sample : samples) sample = sampler.sample();
  std::ranges::sort(samples);
  return samples[samples.size() / 2];
}

double best_seconds_of(const Timer& timer) {
  const Sampler sampler(timer, 3e-4);
  double best = sampler.last();
  for (int round = 1; round < sampler.rounds(usual_rounds); ++round) best = std::min(best, sampler.sample());
  return best;
}

Race race(const Timer& subject, const Timer& peer, int most_rounds) {
  const Sampler ours(subject);
  const Sampler theirs(peer);
  std::vector<Race> rounds(std::min(ours.rounds(most_rounds), theirs.rounds(most_rounds)));
  std::vector<double> speedups;
  for (Race& round : rounds) {
    round.seconds = ours.sample();
    round.peer_seconds = theirs.sample();
    round.speedup = round.peer_seconds / round.seconds;
    speedups.push_back(round.speedup);
  }
  std::ranges::sort(rounds, {}, &Race::speedup);
  Race median = rounds[rounds.size() / 2];
  median.spread = (rounds[3 * rounds.size() / 4].speedup - rounds[rounds.size() / 4].speedup) / median.speedup;
  median.speedups = range_of(speedups);
  return median;
}

}  // namespace fftbook
