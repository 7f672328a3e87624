// Dates, which strptime() reads by a list of formats, and times of day.
#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <ctime>
#include <utility>

#include "io/tables/columns.hpp"
#include "io/tables/names.hpp"
#include "io/tables/pattern.hpp"

namespace fftbook::signals {
namespace {

double number(std::string_view digits) { return parse_number(digits, Decimal::point).value_or(0); }

/// The day by the first of the `formats` that fits all of `text`.
std::optional<int> day_by(const std::string& text, std::initializer_list<const char*> formats) {
  for (const std::string_view format : formats) {
    std::tm date{.tm_mday = 1};
    const char* rest = strptime(text.c_str(), format.data(), &date);
    // %Y also takes the 24 of 31-01-24, which is for %y.
    if (rest == nullptr || *rest != '\0' || date.tm_year + 1900 < 1000) continue;
    return day_number(date.tm_year + 1900, (format == "%Yq%m" ? 3 : 1) * date.tm_mon + 1, date.tm_mday);
  }
  return std::nullopt;
}

Moment parse_date(std::string_view cell) {
  std::string text = replace_all(replace_all(fold_case(cell), "/", "-"), ",", " ");
  if (!contains(text, "september")) text = replace_all(text, "sept", "sep");  // The British abbreviation.
  // Nobody who writes dots puts the month first.
  const auto day =
      day_by(text, {"%Y-%m-%d", "%Y.%m.%d", "%Y-%m",    "%Yq%m",    "%d.%m.%Y", "%d.%m.%y", "%Y-%b-%d", "%Y.%b.%d",
                    "%Y %b %d", "%Y-%b",    "%Y %b",    "%d-%b-%Y", "%d-%b-%y", "%d.%b.%Y", "%d %b %Y", "%d %b %y",
                    "%b-%Y",    "%b %Y",    "%b-%d-%Y", "%b-%d-%y", "%b %d %Y", "%b %d %y"});
  if (day) return {day, day};
  return {day_by(text, {"%d-%m-%Y", "%d-%m-%y"}), day_by(text, {"%m-%d-%Y", "%m-%d-%y"})};
}

}  // namespace

std::optional<int> day_number(int year, int month, int day) {
  if (year < 0 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31) return std::nullopt;
  const auto date = std::chrono::year(year) / month / day;
  return date.ok() ? std::optional<int>(std::chrono::sys_days(date).time_since_epoch().count()) : std::nullopt;
}

std::optional<Moment> parse_moment(std::string_view cell) {
  // ISO 8601's basic format, which has no separators.
  thread_local Pattern basic(R"( (1[6-9]\d\d|2[01]\d\d) (\d\d)
    (?: (\d\d) (?: [t_\:]? ([01]\d|2[0-4]) ([0-5]\d)? ([0-5]\d)? (\D.*)? )? )? (?:\.0)? )");
  // strptime() knows neither fractions of a second nor a stopwatch's hours beyond 23, so the clock has a pattern. The
  // date may stand before it, after it, or on both sides as in "Jan 31 12:00:00 2024".
  thread_local Pattern parts(R"( (?: (?:mon|tue|wed|thu|fri|sat|sun) \p{L}* [,\ ]+ )? (?: ([^\:]*) | ([^\:]*[^\d\:])?
    (\d{1,4}) \: ([0-5]\d) (?: \: ([0-5]?\d|60) )? (?: [.,](\d+) | \:(\d{3}) )?  # Some phone apps write 12:30:05:250.
    \ ? (?: ([ap])m | z | utc | [a-z]{0,3}t\b )? \ ? (?: ([+\-]) (\d\d?) \:? (\d\d)? )? (?!\S) (.*) ) )");
  enum Group { alone = 1, before, hour, minute, second, fraction, millis, meridiem, sign, zone_h, zone_min, after };
  if (cell.starts_with('[') && cell.ends_with(']')) cell = cell.substr(1, cell.size() - 2);
  if (cell.size() < 4 || cell.size() > 64) return std::nullopt;
  if (cell.size() >= 6 && is_digit(cell[4]) && basic.matches(cell)) {
    return parse_moment(fmt::format("{}-{}-{} {:0>2}:{:0>2}:{:0>2}{}", basic[1], basic[2],
                                    basic[3].empty() ? "1" : basic[3], basic[4], basic[5], basic[6], basic[7]));
  }
  if (!parts.matches(cell)) return std::nullopt;
  const std::string date = trim(fmt::format(
      "{}{} {}", parts[alone], parts[before].substr(0, parts[before].find_last_not_of("T _,") + 1), parts[after]));
  // pandas writes a duration as "0 days 00:00:01.5".
  const bool duration = date.ends_with(" days") && !parts[hour].empty();
  // Trying the formats takes microseconds, and in a long table most rows have the date of the row before.
  thread_local std::pair<std::string, Moment> latest;
  if (date != latest.first) latest = {date, parse_date(date)};
  Moment moment = latest.second;
  if (!moment.has_date() && !duration && (!date.empty() || parts[hour].empty())) return std::nullopt;

  double hours = number(parts[hour]) + (duration ? 24 * number(date.substr(0, date.find(' '))) : 0);
  if (!parts[meridiem].empty()) hours = std::fmod(hours, 12) + (fold_case(parts[meridiem]) == "p" ? 12 : 0);
  const double offset = (parts[sign] == "-" ? -1 : 1) * (60 * number(parts[zone_h]) + number(parts[zone_min]));
  moment.seconds = 3600 * hours + 60 * (number(parts[minute]) - offset) + number(parts[second]);
  moment.two_fields = date.empty() && parts[second].empty() && parts[meridiem].empty();
  // With a fraction, 30:05.2 is a stopwatch's minutes and seconds.
  if (!parts[fraction].empty() && std::exchange(moment.two_fields, false)) moment.seconds /= 60;
  moment.seconds += number(fmt::format("0.{}{}", parts[fraction], parts[millis]));
  return moment;
}

}  // namespace fftbook::signals
