#include "screening.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <vector>

#include "given/recipe.hpp"
#include "spikes.hpp"

namespace fftbook::ch20 {
namespace {

/// Beyond this, the square of a bin could overflow.
constexpr double largest_sample = 1e140;

/// An error of less than this share of the burst changes the spectrum by about a percent at most.
constexpr double least_error = 0.02;

/// The least and the greatest of some neighbouring samples.
struct Block {
  double low, high;

  [[nodiscard]] double range() const { return high - low; }
};

/// A record in outline, from one pass over it. Each check looks at single samples only where this points.
class Outline {
 public:
  static constexpr int block_length = 32;

  explicit Outline(std::span<const double> samples) : samples_(samples), n_(static_cast<int>(samples.size())) {
    // Two samples to an instruction: a compiler will not do that by itself to a minimum.
    using Pair = double __attribute__((vector_size(16)));
    const auto pair_at = [&](int i) {
      Pair pair;
      std::memcpy(&pair, &samples[i], sizeof(pair));
      return pair;
    };
    blocks_.reserve(n_ / block_length + 1);
    double sum = 0;
    int start = 0;
    for (; start + block_length <= n_; start += block_length) {
      Pair low = pair_at(start), high = low, part = low;
#pragma GCC unroll 16
      for (int i = 2; i < block_length; i += 2) {
        const Pair pair = pair_at(start + i);
        low = low < pair ? low : pair;
        high = high > pair ? high : pair;
        part += pair;
      }
      blocks_.push_back({std::min(low[0], low[1]), std::max(high[0], high[1])});
      sum += part[0] + part[1];
    }
    if (start < n_) {
      const auto [low, high] = std::ranges::minmax(samples.subspan(start));
      blocks_.push_back({low, high});
      for (const double sample : samples.subspan(start)) sum += sample;
    }
    mean_ = sum / n_;
    int loudest = 0;
    whole_ = blocks_.front();
    for (int b = 0; b < std::ssize(blocks_); ++b) {
      whole_ = {std::min(whole_.low, blocks_[b].low), std::max(whole_.high, blocks_[b].high)};
      if (!(peak(b) > height_)) continue;
      height_ = peak(b);
      loudest = b;
    }
    zpd = farthest_in(loudest, mean_);
  }

  [[nodiscard]] std::string bad_number() const {
    if (std::isfinite(mean_) && height_ + std::abs(mean_) < largest_sample)
      return whole_.range() > 0 ? "" : fmt::format("every sample is {:g}", whole_.low);
    const auto bad = std::ranges::find_if(samples_, [](double x) { return !(std::abs(x) < largest_sample / 4); });
    return fmt::format("sample {} is {}", bad - samples_.begin(), std::isnan(*bad) ? "NaN" : fmt::format("{:g}", *bad));
  }

  [[nodiscard]] std::string spike() const {
    const auto at = [&](int i) { return fmt::format("it has a spike at sample {}, which is {:g}", i, samples_[i]); };
    if (n_ < 2 * block_length) return "";  // Too few to tell.
    constexpr int near = 8, far = 32;
    const double near_ringing = ringing_around(samples_, zpd, near), far_ringing = ringing_around(samples_, zpd, far);
    if (near_ringing < 0.08) return at(zpd);
    const double least = least_error * height_;
    // An echo of the burst, as from the two faces of a window, rings as the burst does. Noise can be quiet by chance
    // for a few samples, so the shorter reach has the stricter limit.
    const auto is_lone = [&](int i) { return ringing_around(samples_, i, near) < std::min(0.08, near_ringing / 2); };
    // Beside the burst, a spike need not be the greatest sample of its block.
    for (int i = std::max(1, zpd - 2 * far); i < std::min(n_, zpd + 2 * far); ++i) {
      if (std::abs(samples_[i] - samples_[i - 1]) > 5 * least && is_lone(i)) return at(i);
    }
    for (int b = 0; b < std::ssize(blocks_); ++b) {
      const double range = blocks_[b].range();
      if (range < least) continue;
      // The next block may share a spike, so the comparison is with the one beyond.
      const auto stands_over = [&](int other) {
        return other >= 0 && other < std::ssize(blocks_) && range > 2 * blocks_[other].range();
      };
      if (!stands_over(b - 2) && !stands_over(b + 2)) continue;
      const int place = farthest_in(b, level_of(b));
      if (ringing_around(samples_, place, far) < std::min(0.2, far_ringing / 2) || is_lone(place)) return at(place);
      if (const auto wrong = wrong_sample_near(samples_, mean_, b * block_length + block_length / 2, least))
        return misfit(*wrong);
    }
    const auto wrong = wrong_sample_near(samples_, mean_, zpd, least);
    return wrong ? misfit(*wrong) : "";
  }

  [[nodiscard]] std::string no_burst() const {
    int loud = 0;
    for (int b = 0; b < std::ssize(blocks_); ++b) loud += peak(b) > 0.45 * height_ ? 1 : 0;
    if (blocks_.size() < 5 || 2 * loud <= std::ssize(blocks_)) return "";
    return "no burst stands out, so its zero path difference is unknown. It may be cut short";
  }

  /// A loud sample belongs to another burst if most of the way to it is quiet. The lobes of one burst, and the beats of
  /// two bands, are quiet only briefly.
  [[nodiscard]] std::string second_burst() const {
    const double loud = 0.4 * height_, quiet = 0.2 * height_;
    int first = zpd, last = zpd;
    for (int b = 0; b < std::ssize(blocks_); ++b) {
      if (peak(b) < loud) continue;
      first = std::min(first, b * block_length);
      last = std::max(last, end_of(b) - 1);
    }
    for (const int step : {1, -1}) {
      int run = 0, longest_run = 0;
      for (int i = zpd; i >= first && i <= last; i += step) {
        run = stray(i) < quiet ? run + 1 : 0;
        longest_run = std::max(longest_run, run);
        if (stray(i) < loud || longest_run < 16 || 2 * longest_run < std::abs(i - zpd)) continue;
        int other = i;
        for (int j = i; j >= first && j <= last && std::abs(j - i) < longest_run; j += step)
          other = stray(j) > stray(other) ? j : other;
        return fmt::format(
            "it has a burst at sample {} and a second burst at sample {}, so it holds more than one sweep. "
            "Give the length of one with --samples",
            std::min(zpd, other), std::max(zpd, other));
      }
    }
    return "";
  }

  [[nodiscard]] std::string clipping() const {
    for (const double limit : {whole_.high, whole_.low}) {
      std::vector<int> places;
      for (int b = 0; b < std::ssize(blocks_); ++b) {
        if (blocks_[b].low != limit && blocks_[b].high != limit) continue;
        for (int i = b * block_length; i < end_of(b); ++i) {
          if (samples_[i] == limit) places.push_back(i);
        }
      }
      // Two may be equal because the burst is symmetric, but then the other side does not stop at the same size.
      const bool may_be_symmetry = places.size() == 2 && whole_.high != -whole_.low;
      if (places.size() < 2 || is_only_rounded(limit, places)) continue;
      if (may_be_symmetry && !are_cut_off(samples_, mean_, places[0], places[1], least_error * height_)) continue;
      return fmt::format("it is clipped: {} samples, from sample {} on, stop at {:g}. Measure it again with less gain",
                         places.size(), places.front(), limit);
    }
    return "";
  }

  [[nodiscard]] std::string short_side() const {
    const int shorter = Sides(zpd, n_).shorter;
    if (shorter >= std::min(32, n_ / 4)) return "";
    return fmt::format("it has only {} samples on one side of its centre, too few for the phase. It may be cut short",
                       shorter);
  }

  int zpd = 0;

 private:
  [[nodiscard]] double stray(int i) const { return std::abs(samples_[i] - mean_); }
  [[nodiscard]] double peak(int b) const { return std::max(blocks_[b].high - mean_, mean_ - blocks_[b].low); }
  [[nodiscard]] int end_of(int b) const { return std::min(n_, (b + 1) * block_length); }

  [[nodiscard]] int farthest_in(int b, double level) const {
    int farthest = b * block_length;
    for (int i = farthest; i < end_of(b); ++i) {
      if (std::abs(samples_[i] - level) > std::abs(samples_[farthest] - level)) farthest = i;
    }
    return farthest;
  }

  [[nodiscard]] double level_of(int b) const {
    double sum = 0;
    for (int i = b * block_length; i < end_of(b); ++i) sum += samples_[i];
    return sum / (end_of(b) - b * block_length);
  }

  [[nodiscard]] std::string misfit(int i) const {
    return fmt::format("sample {}, which is {:g}, does not fit its neighbours: it is a spike, or it is clipped", i,
                       samples_[i]);
  }

  /// A gentle crest can round to one value several times. If it is a parabola, then half its flat top's width beyond
  /// that top it has fallen three times as far as the top is cut off. If that is little, it is no matter why.
  [[nodiscard]] bool is_only_rounded(double limit, const std::vector<int>& places) const {
    const double least = least_error * height_;
    // A burst of one sign comes down gently to a level baseline, which is then the limit on that side.
    const bool is_baseline = std::abs(limit - mean_) < least;
    for (std::size_t first = 0, last = 0; first < places.size(); first = ++last) {
      while (last + 1 < places.size() && places[last + 1] == places[last] + 1) ++last;
      const int reach = is_baseline ? 1 : (places[last] - places[first]) / 2 + 1;
      for (int i = std::max(0, places[first] - reach); i <= std::min(n_ - 1, places[last] + reach); ++i) {
        if (std::abs(samples_[i] - limit) > 3 * least) return false;
      }
    }
    return true;
  }

  std::span<const double> samples_;
  int n_;
  std::vector<Block> blocks_;
  Block whole_{};
  double mean_ = 0;
  double height_ = 0;  ///< Of the sample that is farthest from the mean.
};

}  // namespace

Screening screen(std::span<const double> samples) {
  const Outline outline(samples);
  // The order matters, since a spike can pass for a second burst, and two sweeps can have equal peaks.
  for (const auto check : {&Outline::bad_number, &Outline::spike, &Outline::no_burst, &Outline::second_burst,
                           &Outline::clipping, &Outline::short_side}) {
    if (std::string fault = (outline.*check)(); !fault.empty()) return {fault};
  }
  return {"", outline.zpd};
}

}  // namespace fftbook::ch20
