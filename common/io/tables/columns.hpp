/// @file
/// What a table's columns hold: the time, as numbers or as dates; the signal; and labels that tell signals apart.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "io/tables/layout.hpp"

namespace fftbook::signals {

/// The day and the time are kept apart, since one double cannot hold a date to the nanosecond.
struct Moment {
  std::optional<int> day;          ///< Since 1970, reading 01/02/2024 day first.
  std::optional<int> month_first;  ///< The same, reading it month first. Most spellings give the same for both.
  double seconds = 0;              ///< Since midnight, in UTC if an offset is given.
  bool two_fields = false;         ///< The time is like 12:30, and was read as hours and minutes.

  [[nodiscard]] bool has_date() const { return day || month_first; }
};

/// Days since 1970, if there is such a date.
std::optional<int> day_number(int year, int month, int day);

/// A date, a time of day or both: 2024-01-31T12:00:00.5+01:00, 31.01.2024, 1/31/24 1:05 PM, Wed, 31 Jan 2024,
/// 20240131T120000Z, 20240131, 2024-01, 2024Q1.
std::optional<Moment> parse_moment(std::string_view cell);

enum class TimeForm {
  number,
  moment,    ///< A date, a time of day or both, in one column or two.
  calendar,  ///< Columns for the year, the month and perhaps the day, hour, minute and second.
  ordinal,   ///< Columns for the year and the day of the year.
};

/// The neighbouring columns that together give the time.
struct TimeColumns {
  TimeForm form = TimeForm::number;
  std::size_t first = 0;
  std::size_t count = 1;

  [[nodiscard]] bool includes(std::size_t column) const { return column >= first && column < first + count; }
};

/// The time of one row, if it has one. A number is kept in `seconds`, whatever its unit.
std::optional<Moment> read_time(const Layout& layout, const TimeColumns& time, const Cells& row);

struct Timeline {
  std::vector<double> times;  ///< In seconds. If 01/02/2024 is open, in the order that gives the smaller gaps.
  std::string_view doubt;     ///< How else they could be read, and the flag that settles it.
};

Timeline to_timeline(const std::vector<Moment>& moments, const ReadOptions& options);

/// Watches one column through all the rows, to tell labels from remarks and measurements.
struct LabelTally {
  std::size_t column = 0;
  std::map<std::string, std::size_t> rows;            ///< With each label.
  std::map<std::string, std::vector<double>> groups;  ///< The first samples with each label.
  std::string last;
  std::size_t changes = 0;

  /// False once the column has too many values to be labels.
  bool add(std::string_view cell, double sample);

  /// Refuses a `series` whose rows belong to several signals.
  void check(const Layout& layout, std::size_t signal, const Series& series, const ReadOptions& options) const;
};

struct Choice {
  std::size_t signal = 0;
  std::size_t width = 1;  ///< How many columns the signal runs through before it goes on in the next row.
  std::optional<TimeColumns> time;
  std::vector<LabelTally> labels;  ///< The columns that may say which of several signals a row belongs to.
};

/// Follows the flags, and works out what they leave open. Describes the choice in `series`: its name, axis and notes.
Choice choose_columns(const Layout& layout, const ReadOptions& options, Series& series);

/// The label that `--where` asks for in each column.
std::map<std::size_t, std::string> parse_where(const Layout& layout, const std::string& where);

}  // namespace fftbook::signals
