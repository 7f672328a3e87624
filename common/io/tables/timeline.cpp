// Turns the time cells of successive rows into numbers.
#include <algorithm>
#include <cmath>
#include <utility>

#include "io/refuse.hpp"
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

}  // namespace

Timeline::Timeline(const Layout& layout, TimeColumns columns, const ReadOptions& options)
    : layout_(layout),
      columns_(columns),
      unit_(options.rate ? 60 : seconds_in(options.time_unit)),
      possible_{options.date_order != "mdy", options.date_order != "dmy"} {}

std::optional<Moment> Timeline::read_moment(const Cells& row) const {
  if (columns_.form == TimeForm::calendar || columns_.form == TimeForm::ordinal) {
    std::array<double, 6> fields{0, 1, 1, 0, 0, 0};
    for (std::size_t i = 0; i < columns_.count; ++i) {
      const auto field = layout_.columns[columns_.first + i].read(cell_at(row, columns_.first + i));
      if (!field || std::abs(*field) > 9999) return std::nullopt;
      fields[i] = *field;
    }
    const double days_later = columns_.form == TimeForm::ordinal ? std::exchange(fields[1], 1) - 1 : 0;
    const auto day = day_number(static_cast<int>(fields[0]), static_cast<int>(fields[1]), static_cast<int>(fields[2]));
    if (!day) return std::nullopt;
    return Moment{day, day, seconds_per_day * days_later + 3600 * fields[3] + 60 * fields[4] + fields[5]};
  }
  auto moment = parse_moment(cell_at(row, columns_.first));
  if (!moment || moment->has_date() == (layout_.columns[columns_.first].kind == Kind::clock)) return std::nullopt;
  if (columns_.count == 2) {
    const auto clock = parse_moment(cell_at(row, columns_.first + 1));
    if (!clock || clock->has_date()) return std::nullopt;
    moment->seconds = clock->seconds;
  }
  return moment;
}

bool Timeline::append(const Cells& row) {
  if (columns_.form == TimeForm::number) {
    const auto time = layout_.columns[columns_.first].read(cell_at(row, columns_.first));
    if (time) times_[0].push_back(*time);
    return time.has_value();
  }
  const auto moment = read_moment(row);
  if (moment && !moment->has_date()) {
    guessed_hours_ = guessed_hours_ || (moment->two_fields && !unit_);
    const double time = moment->seconds / (moment->two_fields && unit_ == 1.0 ? 60 : 1);
    // With no date, a fall of more than half a day is midnight.
    if (!times_[0].empty() && times_[0].back() - time > (midnights_ + 0.5) * seconds_per_day) ++midnights_;
    times_[0].push_back(time + midnights_ * seconds_per_day);
    return true;
  }
  if (!moment || !((possible_[0] && moment->day) || (possible_[1] && moment->month_first))) return false;
  for (const std::size_t order : {0, 1}) {
    const std::optional<int> day = order == 0 ? moment->day : moment->month_first;
    possible_[order] = possible_[order] && day;
    if (!possible_[order]) times_[order].clear();
    // Counting from the first day leaves a double's digits for the fractions of a second.
    if (times_[order].empty()) first_day_[order] = day.value_or(0);
    if (possible_[order] && day)
      times_[order].push_back((*day - first_day_[order]) * seconds_per_day + moment->seconds);
  }
  return true;
}

std::vector<double>& Timeline::times() { return times_[roughness(times_[1]) < roughness(times_[0]) ? 1 : 0]; }

void Timeline::refuse_if_ambiguous(const std::string& origin) const {
  if (guessed_hours_ && midnights_ == 0) {
    refuse("the times in {} could be hh:mm or mm:ss. Pass --time-unit min for the first, or --time-unit s", origin);
  }
  if (times_[0].empty() || times_[1].empty() || std::abs(times_[0].back() - times_[1].back()) < 1) return;
  if (std::abs(std::log2(roughness(times_[1]) / roughness(times_[0]))) >= 1) return;
  refuse("the dates in {} could have the day or the month first, as 01/02/2024 could. Pass --date-order dmy or mdy",
         origin);
}

}  // namespace fftbook::signals
