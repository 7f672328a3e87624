// Brings samples to even intervals, which the DFT assumes without ever seeing a time.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "io/refuse.hpp"
#include "io/resampling/prediction.hpp"
#include "io/series.hpp"
#include "io/tables/names.hpp"

namespace fftbook::signals {
namespace {

/// In steps. Times that are this far off put a false peak of at most 1.6% beside any tone, and may be ignored.
constexpr double max_jitter = 0.005;

/// How many places on the grid lie between two times: 1, or more across a gap, or 0 for a repeated time.
double places_between(double earlier, double later, double step) {
  return later == earlier ? 0 : std::max(1.0, std::floor((later - earlier) / step + 0.5));
}

/// How the times were rounded for printing: to a number of decimals, or of significant digits.
struct Rounding {
  double last_place = HUGE_VAL;
  int digits = 1;

  explicit Rounding(const std::vector<double>& times) {
    for (std::size_t i = 0; i < times.size(); i += times.size() / 2000 | 1U) {
      if (times[i] == 0) continue;
      const std::string text = fmt::format("{:.14e}", std::abs(times[i]));
      const int own = std::max(1, static_cast<int>(text.find_last_not_of("0.", 15)));
      digits = std::max(digits, own);
      last_place = std::min(last_place, std::pow(10.0, std::stoi(text.substr(17)) - own + 1));
    }
  }

  /// The value of the last digit of `time`.
  [[nodiscard]] double quantum(double time) const {
    return std::max(last_place, std::pow(10.0, std::floor(std::log10(std::abs(time))) - digits + 1));
  }
};

/// The step, if the rows are even and only their times were rounded: 128 Hz in milliseconds gives steps of 7 and 8, and
/// in seconds 128 rows with one time. The moments at which the time changes are known to within a step even then.
std::optional<double> step_before_rounding(const std::vector<double>& times, const Rounding& rounding) {
  long double count = 0, sum_x = 0, sum_y = 0, sum_xx = 0, sum_xy = 0;
  for (std::size_t i = 1; i < times.size(); ++i) {
    if (times[i] == times[i - 1]) continue;
    const long double x = i - 0.5L, y = (times[i - 1] + times[i]) / 2 - times[0];
    count += 1, sum_x += x, sum_y += y, sum_xx += x * x, sum_xy += x * y;
  }
  const auto step = static_cast<double>((count * sum_xy - sum_x * sum_y) / (count * sum_xx - sum_x * sum_x));
  const auto origin = static_cast<double>((sum_y - step * sum_x) / count);
  const double doubt = std::min(rounding.quantum(std::max(-times[0], times.back())), step) / 4;
  for (std::size_t i = 0; i < times.size(); ++i) {
    const double error = std::abs(times[i] - times[0] - origin - step * static_cast<double>(i));
    if (!(error <= rounding.quantum(times[i]) / 2 + doubt)) return std::nullopt;
  }
  return 1 / tidy_rate(1 / step, 2 * doubt / (times.back() - times[0]));
}

/// A log that was started or stopped in the middle of a line has a first or last time with digits missing.
void drop_broken_ends(Series& series, double step) {
  const std::vector<double>& times = series.times;
  const std::size_t count = times.size();
  if (count * max_mended_share < 1) return;
  const auto is_broken = [&](double distance) {
    return distance < 0 || distance > step * (2 + count * max_mended_share);
  };
  const std::size_t first = is_broken(times[1] - times[0]) ? 1 : 0;
  const std::size_t last = is_broken(times[count - 1] - times[count - 2]) ? count - 1 : count;
  if (std::isnan(series.values[first]) || std::isnan(series.values[last - 1])) return;
  if (first > 0) series.warnings.push_back("dropped " + series.place(0) + ", whose time does not fit");
  if (last < count) series.warnings.push_back("dropped " + series.place(last) + ", whose time does not fit");
  keep_rows(series, first, last);
}

/// What the steps between rows are like.
struct Survey {
  double places = 1;     ///< On the grid of the usual step, from the first time to the last.
  double jitter = 0;     ///< The largest distance of a time from that grid, in steps.
  double long_gaps = 0;  ///< The time that is spent in steps far longer than their mean.
  double echo = 0;       ///< Negative if a long step tends to be followed by a short one, as it is when a time is late.
  std::size_t repeats = 0;
  std::size_t irregular = 0;  ///< Steps that are no multiple of the usual one.
  std::size_t widest = 1;     ///< The row after the widest step.
};

Survey survey_steps(const std::vector<double>& times, double usual) {
  Survey survey;
  const double mean = (times.back() - times[0]) / static_cast<double>(times.size() - 1);
  for (std::size_t i = 1; i < times.size(); ++i) {
    const double distance = times[i] - times[i - 1], places = places_between(times[i - 1], times[i], usual);
    survey.places += places;
    if (i > 1) survey.echo += (distance - mean) * (times[i - 1] - times[i - 2] - mean);
    survey.repeats += distance == 0 ? 1 : 0;
    survey.irregular += std::abs(distance / usual - places) > 0.25 ? 1 : 0;
    survey.long_gaps += distance > predictor_order * mean ? distance : 0;
    if (distance > times[survey.widest] - times[survey.widest - 1]) survey.widest = i;
  }
  const double step = (times.back() - times[0]) / (survey.places - 1);
  double place = 0;
  for (std::size_t i = 1; i < times.size(); ++i) {
    place += places_between(times[i - 1], times[i], usual);
    survey.jitter = std::max(survey.jitter, std::abs((times[i] - times[0]) / step - place));
  }
  return survey;
}

/// Gives each value the nearest place on the grid.
std::vector<double> spread_over_grid(const Series& series, double usual, double places) {
  std::vector<double> even(static_cast<std::size_t>(places), no_value);
  for (std::size_t i = 0, place = 0; i < series.times.size(); ++i) {
    if (i > 0) place += static_cast<std::size_t>(places_between(series.times[i - 1], series.times[i], usual));
    if (std::isnan(even[place])) even[place] = series.values[i];
  }
  return even;
}

/// Reads the signal off at even times. Missing values, and steps longer than `widest`, are left as NaN for fill_gaps().
std::vector<double> resample_series(const Series& series, double places, double widest, Method method) {
  const std::vector<double>& times = series.times;
  const auto place_of = [&](std::size_t i) { return (times[i] - times[0]) / (times.back() - times[0]) * (places - 1); };
  std::vector<Sample> samples;
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (!std::isnan(series.values[i])) samples.push_back({place_of(i), series.values[i]});
  }
  std::vector<double> even = resample(samples, static_cast<std::size_t>(places), method);
  for (std::size_t i = 1; i < times.size(); ++i) {
    const auto from = even.begin() + std::lround(place_of(i - 1)), to = even.begin() + std::lround(place_of(i));
    if (std::isnan(series.values[i])) *to = no_value;
    if (place_of(i) - place_of(i - 1) > widest) std::fill(from + 1, to, no_value);
  }
  return even;
}

/// Whether a curve through `samples` rings, as it does where they are too far apart for the signal.
bool overshoots(const std::vector<double>& curve, std::vector<double> samples) {
  std::erase_if(samples, [](double x) { return std::isnan(x); });
  const double low = std::ranges::min(samples), high = std::ranges::max(samples);
  const auto is_outside = [&](double x) {
    return std::abs(x - (low + high) / 2) > 0.6 * (high - low) + 1e-9 * std::abs(high);
  };
  return std::ranges::count_if(curve, is_outside) > 2 + std::ssize(curve) / 100;
}

/// Puts values whose times rise on an even grid.
void even_out(Series& series, const Survey& survey, double usual, bool jitter_is_real, const ReadOptions& options) {
  const std::vector<double>& times = series.times;
  const double span = times.back() - times[0], rows = static_cast<double>(times.size() - survey.repeats);
  // A logger has a clock, whose ticks may lack their rows. A simulator has none, and takes whatever steps it needs.
  const bool clocked = survey.irregular <= times.size() / 10;
  const double places = clocked ? survey.places : std::round((rows - 1) * span / (span - survey.long_gaps)) + 1;
  const auto is_clock = [](double time) {
    return std::fmod(std::abs(time), 100) < 60 && std::fmod(std::abs(time), 1e4) < 6000;
  };
  if (!series.axis.dated && places > 1.2 * rows && usual >= 1 && span > 100 && rows >= 16 &&
      std::ranges::all_of(times, is_clock)) {
    refuse(
        "the times in {} skip from 59 to 100, as hhmmss or hhmm does. Write them with colons or, if the rows are "
        "evenly "
        "spaced, pass --time-column none and --rate HZ",
        series.axis.origin);
  }
  check_missing(places - rows, places, options,
                fmt::format("the times in {} have gaps of {:.3g}% in all (the widest, before {}, is {:.4g} steps)",
                            series.axis.origin, 100 - 100 * rows / places, series.place(survey.widest),
                            (times[survey.widest] - times[survey.widest - 1]) / usual));
  check_sample_count(places);
  std::vector<double> even;
  if (jitter_is_real) even = resample_series(series, places, clocked ? 1.5 : predictor_order, Method::fit);
  if (clocked && (places != rows || survey.repeats > 0)) series.values = spread_over_grid(series, usual, places);
  if (!jitter_is_real) return;
  // A computer stamps samples when they reach it, though they were taken evenly. Then the times only add noise.
  const bool may_be_late = clocked ? survey.jitter < 2 : survey.echo < 0;
  if (may_be_late && prediction_error(even) > 4 * prediction_error(series.values) + 1e-3) {
    series.notes.emplace_back("the times are uneven, but the signal shows that the samples were taken evenly");
    return;
  }
  if (overshoots(even, series.values)) {
    // A simulator crowds its steps around each edge, and draws straight lines between them.
    if (clocked || survey.echo < 0 || options.rate || 8 * places > max_samples) {
      refuse(
          "the times in {} are too uneven for a signal that changes so fast. If the samples were taken evenly all "
          "the same, pass --time-column none and --rate HZ; if not, record it with shorter steps",
          series.axis.origin);
    }
    even = resample_series(series, 8 * places, HUGE_VAL, Method::lines);
  }
  series.values = std::move(even);
  series.notes.push_back(
      fmt::format("the times are uneven, so the signal is resampled at {} even ones", series.values.size()));
}

/// Refuses times that have this `problem`, unless `--rate` asks for the rows as they are.
std::optional<double> give_up_times(Series& series, const std::string& problem, const ReadOptions& options) {
  const std::vector<double>& times = series.times;
  const double mean = (times.back() - times[0]) / static_cast<double>(times.size() - 1);
  if (!options.rate) {
    const double hertz = std::ranges::is_sorted(times) ? 1 / (mean * series.axis.seconds.value_or(0)) : 0;
    refuse(
        "the times in {} {}. If the rows are one signal, in order and evenly spaced all the same, pass --rate HZ{} or "
        "--time-column none; if another column is the time, pass --time-column",
        series.axis.origin, problem, std::isnormal(hertz) ? fmt::format(" (they average {:.5g} Hz)", hertz) : "");
  }
  series.warnings.push_back(fmt::format("the times in {} {}; the rows are taken as even", series.axis.origin, problem));
  return std::nullopt;
}

}  // namespace

std::pair<std::size_t, std::size_t> count_turns(const std::vector<double>& values) {
  std::size_t rises = 0, falls = 0;
  for (std::size_t i = 1; i < values.size(); ++i) {
    rises += values[i] > values[i - 1] ? 1 : 0;
    falls += values[i] < values[i - 1] ? 1 : 0;
  }
  return {rises, falls};
}

double typical_step(const std::vector<double>& times) {
  std::vector<double> steps;
  const std::size_t stride = times.size() / 100000 | 1U;
  for (std::size_t i = 1; i < times.size(); i += stride) {
    if (times[i] != times[i - 1]) steps.push_back(std::abs(times[i] - times[i - 1]));
  }
  if (steps.empty()) return 0;
  const auto middle = steps.begin() + static_cast<std::ptrdiff_t>((steps.size() - 1) / 2);
  std::nth_element(steps.begin(), middle, steps.end());
  // The median ignores gaps, but is only one jittery step. The mean of those near it is far more precise.
  const double median = *middle;
  std::erase_if(steps, [&](double step) { return step < 0.6 * median || step > 1.6 * median; });
  return std::reduce(steps.begin(), steps.end()) / static_cast<double>(steps.size());
}

double evenness(const std::vector<double>& times) {
  const auto [rises, falls] = count_turns(times);
  const double step = falls > rises ? -typical_step(times) : typical_step(times);
  if (step == 0) return 0;
  double even = 0;
  for (std::size_t i = 1; i < times.size(); ++i) even += std::abs((times[i] - times[i - 1]) / step - 1) < 0.25 ? 1 : 0;
  return even / static_cast<double>(times.size() - 1);
}

void keep_rows(Series& series, std::size_t first, std::size_t last) {
  const auto cut = [&](auto& column) {
    column.resize(std::min(column.size(), last));
    column.erase(column.begin(), column.begin() + static_cast<std::ptrdiff_t>(std::min(column.size(), first)));
  };
  cut(series.values), cut(series.times), cut(series.lines);
}

std::optional<double> put_on_grid(Series& series, const ReadOptions& options) {
  std::vector<double>& times = series.times;
  const double usual = typical_step(times);
  if (!std::isnormal(usual) || !std::isfinite(times.back() - times[0]))
    return give_up_times(series, "do not advance", options);
  // Negating a falling column, and reversing the values only at the end, keeps each row at its line for the messages.
  const auto [rises, falls] = count_turns(times);
  for (double& time : times) time = falls > rises ? -time : time;
  drop_broken_ends(series, usual);
  if (const auto fall = std::ranges::is_sorted_until(times); fall != times.end()) {
    return give_up_times(series, "are out of order at " + series.place(fall - times.begin()), options);
  }

  const Survey survey = survey_steps(times, usual);
  const Rounding rounding(times);
  const bool crowded = static_cast<double>(survey.repeats) > static_cast<double>(times.size()) * max_mended_share;
  auto step = crowded || survey.jitter > max_jitter ? step_before_rounding(times, rounding) : std::nullopt;
  if (!step && survey.repeats > 0) {
    const std::string rows = fmt::format("{} with a repeated time, the first at {}", counted(survey.repeats, "row"),
                                         series.place(std::ranges::adjacent_find(times) + 1 - times.begin()));
    if (crowded) return give_up_times(series, "have " + rows, options);
    series.warnings.push_back("dropped " + rows);
  }
  if (!step) {
    // Months and years differ in length, and count as even steps all the same.
    const bool monthly = usual * series.axis.seconds.value_or(0) > 27 * seconds_per_day;
    const double harmless = monthly ? 0.2 : std::clamp(1.1 * rounding.last_place / usual, max_jitter, 0.15);
    even_out(series, survey, usual, survey.jitter > harmless, options);
    step = (times.back() - times[0]) / static_cast<double>(series.values.size() - 1);
  }
  if (falls > rises) {
    std::reverse(series.values.begin(), series.values.end());
    series.notes.emplace_back("the rows run backwards in time, and are reversed");
  }
  return step;
}

}  // namespace fftbook::signals
