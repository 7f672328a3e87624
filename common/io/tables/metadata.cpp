// Finds the sample rate and the length among an instrument's settings.
#include <algorithm>
#include <cmath>

#include "io/refuse.hpp"
#include "io/tables/layout.hpp"
#include "io/tables/names.hpp"
#include "io/tables/pattern.hpp"

namespace fftbook::signals {
namespace {

enum Group { key = 1, rate_key, length_key, unit_before, amount, unit_touching, next_cell };

/// A key and its number, with a unit before or after it. "~" stands for whatever may join two words. A short key counts
/// only as a whole cell: "Heart rate" is no sample rate.
constexpr std::string_view setting_pattern = R"re( (?<!\p{L})
  ( ( sampl(?:e|ing)~(?:rate|freq(?:uency)?) | samples~per~second | scan~rate | abtast(?:rate|frequenz)
    | (?<![\p{L}_]\ {0,8}) (?:fs|rate) )
  | sampl(?:e|ing)~(?:interval|period) | time~(?:step|interval) | abtastintervall | delta~[xt] | [xt]~inc(?:rement)?
  | h~resolution | (?<![\p{L}_]\ {0,8}) (?:increment|dt)
  | ( record~length | npts | length~processed ) )
  (?!\p{L}) \ *+ (?:in\ )?+ [\ _/(\[]*+ (\p{L} [^\ )\]\:=,;\t"]*+)?+ [\ )\]\:=,;\t"]*+
  (?: \p{L} [^\:]{0,5} \: )?+ \ *+  # A channel, as in "CH1:4e-6".
  (NUMBER) \.? (?: [\ (\[]*+ ([\p{L}\d] [^\ .,;\t")\]]*) | [\ ,;\t"(\[]*+ ([^\ .,;\t")\]]*) ) )re";

/// A rate with no key, whose unit can mean nothing else: "4096 samples per second", "20 sps" or "5 msec/sample".
constexpr std::string_view prose_pattern =
    R"( ()()()() (?<!\S) (NUMBER) \s (?: sps | samples (?:/|\ per\ ) s(?:ec|econd)? | (\p{L}+) (?:/|\ per\ ) sample ) \b () )";

std::string expand(std::string_view pattern, char separator) {
  // Between cells a comma ends the number, except in "44,100 Hz".
  const std::string digits = separator == ',' ? R"([\d.,']*\d(?=\ Hz|") | [\d.']*\d)" : R"([\d.,']*\d)";
  return replace_all(replace_all(std::string(pattern), "~", R"([\ _\-]?)"), "NUMBER",
                     R"(\+?+ (?>)" + digits + R"() (?:\.?e[+\-]?\d+)?+)");
}

void read_settings(Pattern& match, std::string_view text, std::size_t line, const Layout& layout, Series& series) {
  const bool commas = std::ranges::count(layout.columns, Decimal::comma, &Column::decimal) > 0;
  for (bool found = match.find(text.substr(0, 1000)); found; found = match.find_next()) {
    auto number = parse_number(match[amount], commas ? Decimal::comma : Decimal::point);
    if (!number) number = parse_number(match[amount], commas ? Decimal::point : Decimal::comma);
    if (!number || *number <= 0) continue;
    if (!match[length_key].empty()) series.stated_length = number;
    if (!match[length_key].empty() || series.stated_rate) continue;

    // A word that touches the number is its unit, known or not. In the next cell it may be anything.
    std::string_view unit = match[unit_before].empty() ? match[unit_touching] : match[unit_before];
    if (unit.empty() && (hertz_in(match[next_cell]) || seconds_in(match[next_cell]))) unit = match[next_cell];
    if (unit.empty()) unit = match[key] == match[rate_key] ? "Hz" : "s";
    // The unit outranks the key: loggers write "Sample rate: 10 s".
    const double hertz =
        hertz_in(unit) ? *number * hertz_in(unit).value_or(0) : 1 / (*number * seconds_in(unit).value_or(0));
    const std::string named = match[key].empty() ? "" : excerpt(match[key]) + " on ";
    if (std::isnormal(hertz)) series.stated_rate = {hertz, fmt::format("{}line {}", named, line)};
  }
}

}  // namespace

void read_metadata(const Preview& preview, const Layout& layout, Series& series) {
  Pattern settings(expand(setting_pattern, layout.separator));
  for (std::size_t row = 0; row < layout.first_row; ++row) {
    const Line& line = preview[row];
    read_settings(settings, line.text, line.number, layout, series);
    // A setting may also have its value in the cell below it.
    for (std::size_t i = 0; row + 1 < layout.first_row && i < layout.rows[row].size(); ++i) {
      const std::string_view below = cell_at(layout.rows[row + 1], i);
      if (!is_number(below) || is_value(kind_of(cell_at(layout.rows[row], i + 1)))) continue;
      read_settings(settings, fmt::format("{}:\"{}\"", layout.rows[row][i], below), line.number, layout, series);
    }
    // Two of Audacity's ways to export samples look like a signal and are not one.
    if (contains(line.text, "on alternate lines") || contains(line.text, "values on dB scale")) {
      refuse(
          "line {} says that the samples are in dB or that channels alternate. Export one channel, on the linear scale",
          line.number);
    }
  }
  // Settings beside the data are on its first rows, in two columns that are empty further down.
  const bool beside = std::ranges::count(layout.columns, Kind::empty, &Column::kind) >= 2;
  for (std::size_t row = layout.first_row; beside && row < std::min(preview.size(), layout.first_row + 30); ++row) {
    if (!layout.rows[row].empty()) read_settings(settings, preview[row].text, preview[row].number, layout, series);
  }
  Pattern prose(expand(prose_pattern, layout.separator));
  for (std::size_t row = 0; row < layout.first_row; ++row)
    read_settings(prose, preview[row].text, preview[row].number, layout, series);
}

}  // namespace fftbook::signals
