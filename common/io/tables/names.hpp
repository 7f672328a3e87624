/// @file
/// What the words in a heading mean, and the units of time and of frequency.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/recording.hpp"
#include "support/text.hpp"

namespace fftbook::signals {

/// Unicode case folding, for comparing UTF-8 text in any alphabet. ASCII comes out in lower case.
std::string fold_case(std::string_view text);

/// Whether `word` is in `list`, whose words are separated by spaces.
bool is_among(std::string_view word, std::string_view list);

/// In lower case: "elapsedTime (ms)" gives elapsed, time and ms.
Strings words_of(std::string_view heading);

/// What stands in round or square brackets: "rad/s" for "Gyroscope x (rad/s)".
std::string_view bracketed(std::string_view heading);

/// Whether a cell can only be a unit, such as "(mV)", "Volt" or "m/s".
bool is_unit(std::string_view cell);

/// The seconds in the unit of time that a heading names: 0.001 for "t [ms]", and nothing for "Speed (m/s)".
std::optional<double> time_unit_in(std::string_view heading);

/// Whether a word is a month, a day of the week or a quarter.
bool is_calendar_name(std::string_view word);

enum class TimeName {
  no,
  perhaps,    ///< "T", "Response time": only the values can tell.
  certainly,  ///< "Time (s)", "Date", "year".
};

TimeName names_time(std::string_view heading);

inline constexpr double seconds_per_day = 86400;
inline constexpr double seconds_per_year = 365.25 * seconds_per_day;

/// The seconds in a unit such as "ms", "Hours" or "yr".
std::optional<double> seconds_in(std::string_view unit);

/// The hertz in a unit such as "kHz" or "MSa/s".
std::optional<double> hertz_in(std::string_view unit);

/// The factor from one unit to another that differs only by its SI prefix: 0.001 from "mV" to "V", or from "m" to "".
std::optional<double> prefix_ratio(std::string_view from, std::string_view to);

/// Sets the rate and the units of a recording whose samples are `step` seconds apart. Frequencies will be in cycles per
/// `unit` seconds, or in hertz if that is less than a minute.
void set_step(Recording& recording, double step, double unit = 1);

/// A step measured from a column of times has rounding errors in its last digits, and 44100 must not show as 44099.99.
/// This is the rate with the fewest digits that is within the share `doubt` of `rate`.
double tidy_rate(double rate, double doubt = 1e-10);

}  // namespace fftbook::signals
