#include "io/tables/names.hpp"

#include <fmt/format.h>
#include <unicode/casemap.h>

#include "io/tables/cells.hpp"
#include "io/tables/pattern.hpp"

namespace fftbook::signals {
namespace {

bool is_time_word(std::string_view word) {
  return is_among(word,
                  "time times timestamp timestamps datetime date dates epoch elapsed uptime zeit zeitstempel uhrzeit "
                  "hhmm hhmmss datum temps tiempo tempo tijd tid czas čas aika fecha время дата 时间 時間");
}

}  // namespace

std::string fold_case(std::string_view text) {
  std::string folded;
  icu::StringByteSink sink(&folded);
  UErrorCode status = U_ZERO_ERROR;
  icu::CaseMap::utf8Fold(0, text, sink, nullptr, status);
  return replace_all(folded, "μ", "µ");  // The micro sign folds to the Greek letter.
}

bool is_among(std::string_view word, std::string_view list) {
  return !contains(word, " ") && contains(fmt::format(" {} ", list), fmt::format(" {} ", word));
}

Strings words_of(std::string_view heading) {
  // A capital starts a word in "timeMs", but not in "mS".
  thread_local Pattern word(
      R"((?-i) [[\w\x{80}-\x{FFFF}]--_]{1,2} (?: (?<![a-z]) [A-Z] | [[\w\x{80}-\x{FFFF}]--[_A-Z]] )* )");
  Strings words;
  for (bool found = word.find(heading); found; found = word.find_next()) words.push_back(fold_case(word[0]));
  return words;
}

std::string_view bracketed(std::string_view heading) {
  thread_local Pattern brackets(R"( [(\[] (.*) [)\]] )");
  return brackets.find(heading) ? strip(brackets[1]) : std::string_view();
}

bool is_unit(std::string_view cell) {
  if (cell.starts_with('(') || cell.starts_with('[') || cell.starts_with("°")) return true;
  const std::string lower = fold_case(cell);
  return seconds_in(lower) || (cell.size() <= 7 && contains(cell, "/")) ||
         is_among(lower, "- % v mv µv uv volt volts ma amp ampere pa hpa ppm db deg mm cm hz utc ts sequence");
}

std::optional<double> time_unit_in(std::string_view heading) {
  if (const auto seconds = seconds_in(bracketed(heading))) return seconds;
  // In "(10^-3 s)" or "(1/100 s)" the unit is not the word.
  if (bracketed(heading).find_first_of("123456789") < bracketed(heading).find_first_of("sS")) return std::nullopt;
  const Strings words = words_of(heading);
  // "t/ms" is a time, and "m/s" a speed.
  if (contains(heading, "/") && !words.empty() && words[0] != "t" && !is_time_word(words[0])) return std::nullopt;
  for (const std::string& word : words) {
    if (const auto seconds = seconds_in(word)) return seconds;
  }
  return std::nullopt;
}

bool is_calendar_name(std::string_view word) {
  return is_among(fold_case(word.substr(0, 3)),
                  "jan feb mar apr may jun jul aug sep oct nov dec mon tue wed thu fri sat sun q1 q2 q3 q4");
}

TimeName names_time(std::string_view heading) {
  bool any = false;
  bool all = true;
  for (const std::string& word : words_of(heading.substr(0, heading.find_first_of("([")))) {
    // Short units are other things too: "s" is a distance, and "min" a minimum.
    if (is_time_word(word) || (seconds_in(word) && (word.size() > 3 || word == "day"))) {
      any = true;
    } else if (!seconds_in(word) && !is_among(word, "in of utc gmt local decimal unix stamp")) {
      all = false;
    }
  }
  if (any) return all ? TimeName::certainly : TimeName::perhaps;
  return time_unit_in(heading) || is_among(fold_case(heading), "t ts") ? TimeName::perhaps : TimeName::no;
}

}  // namespace fftbook::signals
