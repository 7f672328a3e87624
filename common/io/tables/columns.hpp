/// @file
/// What a table's columns hold: the time, as numbers or as dates; the signal; and labels that tell signals apart.
#pragma once

#include <array>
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

class Timeline {
 public:
  Timeline(const Layout& layout, TimeColumns columns, const ReadOptions& options);

  /// Adds the time of one row, or returns false if it has none.
  bool append(const Cells& row);

  /// Numbers as they stand; dates in seconds. If 01/02/2024 is still open, in the order that gives smaller gaps.
  [[nodiscard]] std::vector<double>& times();

  /// Refuses times that could be read in two ways. `origin` names their columns.
  void refuse_if_ambiguous(const std::string& origin) const;

 private:
  [[nodiscard]] std::optional<Moment> read_moment(const Cells& row) const;

  const Layout& layout_;
  TimeColumns columns_;
  std::optional<double> unit_;  ///< From `--time-unit`, in seconds.
  bool guessed_hours_ = false;
  double midnights_ = 0;
  // Until a date such as 31/01/2024 settles it, the times are kept both day first and month first.
  std::array<bool, 2> possible_;
  std::array<int, 2> first_day_{};
  std::array<std::vector<double>, 2> times_;
};

struct Choice {
  std::size_t signal = 0;
  std::size_t width = 1;  ///< How many columns the signal runs through before it goes on in the next row.
  std::optional<TimeColumns> time;
  std::vector<std::size_t> labels;  ///< The columns that may say which of several signals a row belongs to.
};

/// Follows the flags, and works out what they leave open. Describes the choice in `series`: its name, axis and notes.
Choice choose_columns(const Layout& layout, const ReadOptions& options, Series& series);

/// The label that `--where` asks for in each column.
std::map<std::size_t, std::string> parse_where(const Layout& layout, const std::string& where);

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
  void check(const Layout& layout, const Choice& choice, const Series& series, const ReadOptions& options) const;
};

}  // namespace fftbook::signals
