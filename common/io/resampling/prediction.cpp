#include "io/resampling/prediction.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "io/detrend.hpp"

namespace fftbook::signals {
namespace {

/// A record is restored a block at a time, with a margin on each side, so that its tones may change as it goes on.
constexpr std::size_t block_steps = 4096;
constexpr std::size_t margin_steps = 128;

/// How far the kernel that reads between grid points reaches to each side.
constexpr std::size_t kernel_reach = predictor_order / 2;

using Taps = std::array<double, predictor_order + 1>;

/// Burg's method: the taps for which Σ taps[k]·x[n − k] is least, with taps[0] = 1. `error` is the power that is left.
Taps fit_predictor(const std::vector<double>& x, std::size_t order, double& error) {
  std::vector<double> forward = x, backward = x;
  const double floor = 1e-10 * std::inner_product(x.begin(), x.end(), x.begin(), 0.0) + 1e-300;
  Taps taps{1};
  error = 1;
  for (std::size_t m = 1; m <= order && 3 * m <= x.size(); ++m) {
    double cross = 0, power = floor;
    for (std::size_t n = m; n < x.size(); ++n) {
      cross += forward[n] * backward[n - m];
      power += forward[n] * forward[n] + backward[n - m] * backward[n - m];
    }
    const double reflection = -2 * cross / power;
    for (std::size_t n = m; n < x.size(); ++n) {
      const double ahead = forward[n];
      forward[n] += reflection * backward[n - m];
      backward[n - m] += reflection * ahead;
    }
    const Taps lower = taps;
    for (std::size_t k = 1; k <= m; ++k) taps[k] += reflection * lower[m - k];
    error *= 1 - reflection * reflection;
  }
  return taps;
}

/// The least-squares problem for some of the samples in `x`. No equation spans more than the predictor does, so its
/// normal matrix is a band, and the work grows only in step with the samples.
struct BandedSystem {
  std::vector<std::size_t> unknown;  ///< Their places, in order.
  std::vector<Taps> band;            ///< band[i][d] is the matrix at (i, i + d).
  std::vector<double> right;

  /// Asks that Σ weights[k]·x[first + k] be `target`.
  void add(const std::vector<double>& x, std::size_t first, std::span<const double> weights, double target,
           double importance) {
    const std::size_t row = std::ranges::lower_bound(unknown, first) - unknown.begin();
    Taps own;
    std::size_t count = 0;
    for (; row + count < unknown.size() && unknown[row + count] < first + weights.size(); ++count) {
      own[count] = weights[unknown[row + count] - first];
    }
    if (count == 0) return;
    const double residual = target - std::transform_reduce(weights.begin(), weights.end(), &x[first], 0.0);
    for (std::size_t i = 0; i < count; ++i) {
      const double weight = importance * own[i];
      right[row + i] += weight * residual;
      for (std::size_t d = 0; i + d < count; ++d) band[row + i][d] += weight * own[i + d];
    }
  }

  /// Gaussian elimination, which needs no pivoting as the matrix is positive definite. It gives corrections to `x`.
  void correct(std::vector<double>& x) {
    const auto width = [&](std::size_t i) { return std::min(predictor_order + 1, unknown.size() - i); };
    for (std::size_t i = 0; i < unknown.size(); ++i) {
      const Taps pivot = band[i];
      for (std::size_t d = 1; d < width(i); ++d) {
        const double factor = pivot[d] / pivot[0];
        for (std::size_t e = d; e < pivot.size(); ++e) band[i + d][e - d] -= factor * pivot[e];
        right[i + d] -= factor * right[i];
      }
    }
    for (std::size_t i = unknown.size(); i-- > 0;) {
      for (std::size_t d = 1; d < width(i); ++d) right[i] -= band[i][d] * right[i + d];
      right[i] /= band[i][0];
      x[unknown[i]] += right[i];
    }
  }
};

/// The weights by which a windowed sinc reads the signal at `fraction` of a step past the middle of its grid points.
std::array<double, 2 * kernel_reach> sinc_weights(double fraction) {
  std::array<double, 2 * kernel_reach> weights{};
  double sine = std::sin(std::numbers::pi * fraction) / std::numbers::pi;
  for (std::size_t k = 0; k < weights.size(); ++k) {
    const double distance = fraction + (kernel_reach - 1) - static_cast<double>(k);
    const double taper = 1 - distance * distance / (kernel_reach * kernel_reach);
    sine = -sine;
    weights[k] = std::abs(distance) < 1e-6 ? 1 : sine / distance * taper * taper;
  }
  return weights;
}

/// The signal at `size` places from `start` on.
std::vector<double> restore(std::span<const Sample> samples, double start, std::size_t size, Method method) {
  std::vector<double> x(size);
  if (samples.empty()) return x;
  std::vector<std::size_t> unknown;
  for (std::size_t n = 0, next = 0; n < size; ++n) {
    const double place = start + static_cast<double>(n);
    while (next + 1 < samples.size() && samples[next].place < place) ++next;
    const Sample &before = samples[next > 0 ? next - 1 : 0], &after = samples[next];
    const double share = after.place > before.place ? (place - before.place) / (after.place - before.place) : 1;
    x[n] = std::lerp(before.value, after.value, std::clamp(share, 0.0, 1.0));
    if (method == Method::fit || after.place != place) unknown.push_back(n);
  }
  if (unknown.empty() || method == Method::lines) return x;
  // An offset or a slope can be a million times the tones, and the kernel is not so exact.
  const double head = x.front(), tail = x.back();
  detrend(x, Detrend::linear);
  const double offset = head - x.front(), slope = (tail - x.back() - offset) / static_cast<double>(size - 1);

  // The small diagonal leaves a sample alone if no equation has a say in it.
  BandedSystem measured{unknown, std::vector(unknown.size(), Taps{1e-11}), std::vector<double>(unknown.size())};
  const std::vector<double> zeros(size);
  for (std::size_t i = 0; i < samples.size() && method == Method::fit; ++i) {
    const double place = samples[i].place - start, whole = std::floor(place);
    if (whole + 1 < kernel_reach || whole + kernel_reach >= static_cast<double>(size)) continue;
    // Samples count for the time that they cover, so that a dense cluster does not outweigh its surroundings.
    const double cover = samples[std::min(i + 1, samples.size() - 1)].place - samples[i > 0 ? i - 1 : 0].place;
    measured.add(zeros, static_cast<std::size_t>(whole) - (kernel_reach - 1), sinc_weights(place - whole),
                 samples[i].value - offset - slope * place, std::min(cover / 2, 1.0));
  }
  // Short predictors come first. A long one would learn the errors of the straight lines, if the gaps are regular.
  for (const std::size_t wanted : {2, 4, 4, 8, 16, 32, 32}) {
    const std::size_t order = std::min(wanted, size / 3);
    double error = 0;
    const Taps taps = fit_predictor(x, order, error);
    const std::span<const double> backward(taps.data(), order + 1);
    const std::vector<double> forward(backward.rbegin(), backward.rend());
    // Each round solves for the unknown samples afresh.
    for (const std::size_t n : unknown) x[n] = 0;
    BandedSystem system = measured;
    for (std::size_t n = 0; n + order < size; ++n) {
      // A measurement counts for far more than a prediction. The first samples have no past, only a future.
      system.add(x, n, forward, 0, 0.02);
      if (n < order) system.add(x, n, backward, 0, 0.02);
    }
    system.correct(x);
  }
  for (std::size_t n = 0; n < size; ++n) x[n] += offset + slope * static_cast<double>(n);
  return x;
}

/// Fills those of every `stride`-th value, from `first` on, that are NaN.
void fill_strand(std::vector<double>& values, std::size_t first, std::size_t stride) {
  std::vector<Sample> known;
  std::size_t count = 0;
  for (std::size_t n = first; n < values.size(); n += stride, ++count) {
    if (!std::isnan(values[n])) known.push_back({static_cast<double>(count), values[n]});
  }
  const std::vector<double> whole = resample(known, count, Method::fill);
  for (std::size_t n = first; n < values.size(); n += stride)
    values[n] = std::isnan(values[n]) ? whole[n / stride] : values[n];
}

}  // namespace

std::vector<double> resample(std::span<const Sample> samples, std::size_t count, Method method) {
  std::vector<double> even;
  even.reserve(count);
  const std::size_t overhang = method == Method::fit ? kernel_reach : 0;
  for (const std::size_t blocks = (count + block_steps - 1) / block_steps; even.size() < count;) {
    const std::size_t length = std::min(count / blocks + 1, count - even.size());
    const std::size_t before = std::min(margin_steps, even.size() + overhang);
    const std::size_t size = before + std::min(length + margin_steps, count - even.size() + overhang);
    const double start = static_cast<double>(even.size()) - static_cast<double>(before);
    const auto from = [&](double place) { return std::ranges::lower_bound(samples, place, {}, &Sample::place); };
    const std::vector<double> x = restore({from(start), from(start + static_cast<double>(size))}, start, size, method);
    even.insert(even.end(), x.data() + before, x.data() + before + length);
  }
  return even;
}

std::size_t fill_gaps(std::vector<double>& values) {
  std::vector<std::span<double>> long_gaps;
  std::size_t longest = 0;
  for (std::size_t n = 0, run = 0; n < values.size(); ++n) {
    if (!std::isnan(values[n]) && run > predictor_order) long_gaps.emplace_back(&values[n - run], run);
    run = std::isnan(values[n]) ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  fill_strand(values, 0, 1);
  // A prediction fades across a long gap. But every tenth sample of a tone is a tone too, and its gap a tenth as long.
  for (const std::span<double> gap : long_gaps) std::ranges::fill(gap, std::nan(""));
  const std::size_t stride = long_gaps.empty() ? 0 : (longest + predictor_order - 1) / predictor_order;
  for (std::size_t first = 0; first < stride; ++first) fill_strand(values, first, stride);
  return longest;
}

double prediction_error(std::span<const double> values) {
  std::vector<double> x(values.begin(), values.begin() + std::min<std::ptrdiff_t>(std::ssize(values), 16384));
  fill_gaps(x);
  detrend(x, Detrend::linear);
  double error = 0;
  fit_predictor(x, 4, error);
  return error;
}

}  // namespace fftbook::signals
