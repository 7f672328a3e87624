// Dates and times of day. The standard library's parsers want to be told the format, and a file does not say.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <utility>

#include "io/tables/columns.hpp"
#include "io/tables/names.hpp"
#include "io/tables/pattern.hpp"

namespace fftbook::signals {
namespace {

int integer(std::string_view digits, int otherwise = 0) {
  std::from_chars(digits.data(), digits.data() + digits.size(), otherwise);
  return otherwise;
}

/// From its number or its English name, whole or shortened. 0 for another word.
int month_of(std::string_view text) {
  constexpr std::string_view names =
      " january february march april may june july august september october november december";
  if (text.size() < 3) return integer(text);
  const std::size_t at = names.find(" " + lower_case(text));
  return at == std::string_view::npos ? 0 : static_cast<int>(std::ranges::count(names.substr(0, at + 1), ' '));
}

/// Two digits stand for 1969 to 2068, as in POSIX.
int year_of(std::string_view digits) { return integer(digits) + (digits.size() > 2 ? 0 : digits < "69" ? 2000 : 1900); }

Moment parse_date(std::string_view text) {
  thread_local Pattern year_first(
      R"( (\d{4}) (?: ([-/.]|\ (?=\p{L})) (\w+) (?: \2 (\d\d?) | (?<!\.\d|\.\d\d) ) | q([1-4]) ) )");
  thread_local Pattern day_first(R"( (\d\d?) ([-/.]|\ (?=\p{L})) (\d\d?|\p{L}{3,}) \2 (\d{4}|\d\d) )");
  thread_local Pattern name_first(R"( (\p{L}{3,}) [\ \-]* (?: (\d\d?) [,\ \-]+ (\d{4}|\d\d) | (\d{4}) ) )");
  Moment moment;
  if (year_first.matches(text)) {
    const int month = year_first[5].empty() ? month_of(year_first[3]) : 3 * integer(year_first[5]) - 2;
    moment.day = day_number(integer(year_first[1]), month, integer(year_first[4], 1));
  } else if (name_first.matches(text)) {
    moment.day = day_number(year_of(name_first[name_first[4].empty() ? 3 : 4]), month_of(name_first[1]),
                            integer(name_first[2], 1));
  } else if (day_first.matches(text)) {
    const int year = year_of(day_first[4]), first = integer(day_first[1]), second = month_of(day_first[3]);
    moment.day = day_number(year, second, first);
    // Nobody who writes dots puts the month first.
    if (day_first[2] != "." && is_digit(day_first[3][0])) return {moment.day, day_number(year, first, second)};
  }
  return {moment.day, moment.day};
}

}  // namespace

std::optional<int> day_number(int year, int month, int day) {
  if (year < 0 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31) return std::nullopt;
  const auto date = std::chrono::year(year) / month / day;
  return date.ok() ? std::optional<int>(std::chrono::sys_days(date).time_since_epoch().count()) : std::nullopt;
}

std::optional<Moment> parse_moment(std::string_view cell) {
  thread_local Pattern unmarked(R"( (\d{4})(\d\d)(\d\d) [t_\:] (\d\d)(\d\d)(.*) )");
  // The date may stand before the time, after it, or on both sides as in "Jan 31 12:00:00 2024".
  thread_local Pattern clock(R"(
    (\d{1,4}) \: ([0-5]\d) (?: \: ([0-5]?\d|60) )? (?: [.,](\d+) | \:(\d{3}) )?  # Some phone apps write 12:30:05:250.
    \ ? (?: ([ap])m | z | utc | [a-z]{0,3}t\b )? \ ? (?: ([+\-]) (\d\d?) \:? (\d\d)? )? (?!\S) )");
  if (cell.starts_with('[') && cell.ends_with(']')) cell = cell.substr(1, cell.size() - 2);
  if (cell.size() < 4 || cell.size() > 64) return std::nullopt;
  if (cell.size() >= 13 && is_digit(cell[4]) && unmarked.matches(cell)) {
    return parse_moment(fmt::format("{}-{}-{} {}:{}{}{}", unmarked[1], unmarked[2], unmarked[3], unmarked[4],
                                    unmarked[5], cell.size() > 14 && is_digit(cell[13]) ? ":" : "", unmarked[6]));
  }
  thread_local Pattern weekday(R"( (?:mon|tue|wed|thu|fri|sat|sun) \p{L}* [,\ ]+ (.*) )");
  if (is_letter(cell[0]) && weekday.matches(cell)) cell = weekday[1];
  // Searching from the hours on saves most of the time that a long table takes.
  const std::size_t hours_at = cell.find_last_not_of("0123456789", cell.find(':') - 1) + 1;
  if (!contains(cell, ":") || !clock.find(cell.substr(hours_at)) || clock[0].data() != &cell[hours_at]) {
    return parse_date(cell).has_date() ? std::optional(parse_date(cell)) : std::nullopt;
  }
  std::string date(strip(fmt::format("{} {}", cell.substr(0, cell.substr(0, hours_at).find_last_not_of("T _,") + 1),
                                     cell.substr(hours_at + clock[0].size()))));
  // pandas writes a duration as "0 days 00:00:01.5".
  const bool duration = date.ends_with(" days");
  Moment moment = date.empty() || duration ? Moment() : parse_date(date);
  if (!date.empty() && !duration && !moment.has_date()) return std::nullopt;

  int hours = integer(clock[1]) + (duration ? 24 * integer(date) : 0);
  if (!clock[6].empty()) hours = hours % 12 + (lower_case(clock[6]) == "p" ? 12 : 0);
  const int offset = (clock[7] == "-" ? -1 : 1) * (60 * integer(clock[8]) + integer(clock[9]));
  moment.seconds = 3600.0 * hours + 60.0 * (integer(clock[2]) - offset) + integer(clock[3]);
  moment.two_fields = date.empty() && clock[3].empty() && clock[6].empty();
  // With a fraction, 30:05.2 is a stopwatch's minutes and seconds.
  if (!clock[4].empty() && std::exchange(moment.two_fields, false)) moment.seconds /= 60;
  moment.seconds += parse_number(fmt::format("0.{}{}", clock[4], clock[5]), Decimal::point).value_or(0);
  return moment;
}

std::optional<Moment> parse_compact_moment(std::string_view cell) {
  thread_local Pattern fields(
      R"( (1[6-9]\d\d|2[01]\d\d) (\d\d) (?: (\d\d) (?: ([01]\d|2[0-4]) ([0-5]\d)? ([0-5]\d)? )? )? (?:\.0)? )");
  if (!fields.matches(cell)) return std::nullopt;
  const auto day = day_number(integer(fields[1]), integer(fields[2]), integer(fields[3], 1));
  const double seconds = 3600.0 * integer(fields[4]) + 60.0 * integer(fields[5]) + integer(fields[6]);
  return day ? std::optional(Moment{day, day, seconds}) : std::nullopt;
}

}  // namespace fftbook::signals
