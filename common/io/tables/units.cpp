#include "io/tables/names.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "io/tables/cells.hpp"
#include "io/tables/pattern.hpp"
#include "support/format.hpp"

namespace fftbook::signals {
namespace {

struct TimeUnit {
  double seconds;
  std::string_view period;
  std::string_view frequency;
  std::string_view spellings;
};

constexpr std::array<TimeUnit, 11> time_units{{
    {1e-12, "ps", "", "ps picosecond picoseconds"},
    {1e-9, "ns", "", "ns nsec nsecs nanos nanosec nanosecond nanoseconds"},
    {1e-6, "µs", "", "µs us µsec usec micros microsec microsecond microseconds"},
    {1e-3, "ms", "", "ms msec msecs millis millisec millisecond milliseconds millisekunden мс"},
    {1, "s", "Hz", "s sec secs second seconds sek sekunde sekunden seconde secondes segundos secondi с"},
    {60, "min", "cycles/min", "min mins minute minutes minuten minutos"},
    {3600, "h", "cycles/hour", "h hr hrs hour hours stunde stunden heures horas"},
    {seconds_per_day, "days", "cycles/day", "d day days tage jours jd mjd bjd hjd doy"},
    {7 * seconds_per_day, "weeks", "cycles/week", "wk week weeks woche wochen"},
    {seconds_per_year / 12, "months", "cycles/month", "month months monat monate mois"},
    {seconds_per_year, "years", "cycles/year", "yr yrs year years jahr jahre année año"},
}};

double si_factor(std::string_view prefix) {
  return prefix.empty()
             ? 1
             : std::pow(1e3, static_cast<int>(std::string_view("pnum kMG").find(prefix == "µ" ? "u" : prefix)) - 4);
}

}  // namespace

std::optional<double> seconds_in(std::string_view unit) {
  const std::string lower = fold_case(unit);
  for (const TimeUnit& known : time_units) {
    if (is_among(lower, known.spellings)) return known.seconds;
  }
  return std::nullopt;
}

std::optional<double> hertz_in(std::string_view unit) {
  thread_local Pattern rate(R"( ([kmg]?) (?: hz | hertz | sps | (?:s|sa|1|samples)? / s(?:ec|econd)? ) )");
  if (!rate.matches(unit)) return std::nullopt;
  // People write "mhz" and "KHz", so only the correct spelling of millihertz counts as that.
  return unit == "mHz" ? 1e-3 : std::pow(1e3, rate[1].empty() ? 0 : std::string_view(" kmg").find(fold_case(rate[1])));
}

std::optional<double> prefix_ratio(std::string_view from, std::string_view to) {
  thread_local Pattern units(R"((?-i) ([pnuµmkMG]??) (\S*) \  ([pnuµmkMG]?) \2 )");
  if (from == to) return 1;
  const std::string both = fmt::format("{} {}", from, to);
  return units.matches(both) ? std::optional(si_factor(units[1]) / si_factor(units[3])) : std::nullopt;
}

double tidy_rate(double rate, double doubt) {
  for (int digits = 0; digits < 12; ++digits) {
    const double tidy = parse_number(fmt::format("{:.{}e}", rate, digits), Decimal::point).value_or(rate);
    if (std::abs(tidy - rate) <= doubt * rate) return tidy;
  }
  return rate;
}

void set_step(Recording& recording, double step, double unit) {
  for (const TimeUnit& known : time_units) {
    if (known.frequency.empty() || (known.seconds > unit && known.seconds > 1)) continue;
    recording.sample_rate = tidy_rate(known.seconds / step);
    recording.unit = known.frequency;
    recording.time_unit = known.period;
  }
}

}  // namespace fftbook::signals

namespace fftbook {

std::string describe_period(double frequency, const Recording& recording) {
  const double period = 1 / std::abs(frequency);
  if (!std::isfinite(period)) return "infinite";
  const auto unit = signals::seconds_in(recording.time_unit);
  if (!unit) return format_number(period) + " " + recording.time_unit;

  // A period keeps the smaller unit a little past the boundary, as speech does: 75 s, 24.0 h. But a yearly cycle that
  // is measured as 0.995 years should be recognisable.
  const double seconds = period * *unit;
  const signals::TimeUnit* best = signals::time_units.data();
  for (const signals::TimeUnit& known : signals::time_units) {
    if (known.period == "weeks" || known.period == "months") continue;
    const double least = known.period == "years" ? 0.9 : known.seconds > 1 ? 2 : 0.9995;
    if (seconds >= least * known.seconds) best = &known;
  }
  return fmt::format("{} {}", format_number(seconds / best->seconds), best->period);
}

}  // namespace fftbook
