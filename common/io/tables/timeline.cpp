// Turns the time cells of successive rows into numbers.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "io/tables/columns.hpp"
#include "io/tables/names.hpp"

namespace fftbook::signals {
namespace {

/// The widest step as a multiple of the usual one. Dates read in the wrong order leap by a month or a year.
double roughness(const std::vector<double>& times) {
  double widest = 0;
  for (std::size_t i = 1; i < times.size(); ++i) widest = std::max(widest, std::abs(times[i] - times[i - 1]));
  return times.empty() ? HUGE_VAL : widest == 0 ? 1 : widest / typical_step(times);
}

/// Seconds since the first day, which leaves a double's digits for the fractions. None if some date has no such `day`.
std::vector<double> dated_times(const std::vector<Moment>& moments, std::optional<int> Moment::*day) {
  std::vector<double> times;
  for (const Moment& moment : moments) {
    if (!(moment.*day)) return {};
    times.push_back((*(moment.*day) - *(moments[0].*day)) * seconds_per_day + moment.seconds);
  }
  return times;
}

Timeline clock_times(const std::vector<Moment>& moments, const ReadOptions& options) {
  const bool stopwatch = !options.rate && seconds_in(options.time_unit) == 1.0;
  std::vector<double> times;
  double midnights = 0;
  for (const Moment& moment : moments) {
    const double time = moment.seconds / (moment.two_fields && stopwatch ? 60 : 1);
    // With no date, a fall of more than half a day is midnight.
    if (!times.empty() && times.back() - time > (midnights + 0.5) * seconds_per_day) ++midnights;
    times.push_back(time + midnights * seconds_per_day);
  }
  const bool open =
      midnights == 0 && !options.rate && options.time_unit.empty() && std::ranges::any_of(moments, &Moment::two_fields);
  return {std::move(times),
          open ? "could be hh:mm or mm:ss. Pass --time-unit min for the first, or --time-unit s" : ""};
}

}  // namespace

std::optional<Moment> read_time(const Layout& layout, const TimeColumns& time, const Cells& row) {
  if (time.form == TimeForm::moment) {
    auto moment = parse_moment(cell_at(row, time.first));
    if (!moment || moment->has_date() == (layout.columns[time.first].kind == Kind::clock)) return std::nullopt;
    if (time.count == 1) return moment;
    const auto clock = parse_moment(cell_at(row, time.first + 1));
    return clock && !clock->has_date() ? std::optional(Moment{moment->day, moment->month_first, clock->seconds})
                                       : std::nullopt;
  }
  std::array<double, 6> fields{0, 1, 1, 0, 0, 0};
  for (std::size_t i = 0; i < time.count; ++i) {
    const auto field = layout.columns[time.first + i].read(cell_at(row, time.first + i));
    if (field && time.form == TimeForm::number) return Moment{.seconds = *field};
    if (!field || std::abs(*field) > 9999) return std::nullopt;
    fields[i] = *field;
  }
  const double days_later = time.form == TimeForm::ordinal ? std::exchange(fields[1], 1) - 1 : 0;
  const auto day = day_number(static_cast<int>(fields[0]), static_cast<int>(fields[1]), static_cast<int>(fields[2]));
  if (!day) return std::nullopt;
  return Moment{day, day, seconds_per_day * days_later + 3600 * fields[3] + 60 * fields[4] + fields[5]};
}

Timeline to_timeline(const std::vector<Moment>& moments, const ReadOptions& options) {
  if (moments.empty() || !moments[0].has_date()) return clock_times(moments, options);
  auto best = dated_times(moments, options.date_order == "mdy" ? &Moment::month_first : &Moment::day);
  auto other = dated_times(moments, options.date_order == "dmy" ? &Moment::day : &Moment::month_first);
  if (roughness(other) < roughness(best)) std::swap(best, other);
  if (best.empty())
    return {{}, "do not all have the same order of day and month. Check --date-order, or write them as 2024-01-31"};
  const bool open = roughness(other) < 2 * roughness(best) && std::abs(best.back() - other.back()) >= 1;
  return {std::move(best),
          open ? "could have the day or the month first, as 01/02/2024 could. Pass --date-order dmy or mdy" : ""};
}

}  // namespace fftbook::signals
