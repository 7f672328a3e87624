#include "io/tables/columns.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "io/refuse.hpp"
#include "io/tables/names.hpp"
#include "io/tables/pattern.hpp"

namespace fftbook::signals {
namespace {

using Indices = std::vector<std::size_t>;

/// Whether a column's numbers are really dates. Six digits are too easily a count, so YYYYMM needs a heading.
bool has_compact_dates(const Layout& layout, std::size_t index) {
  const Column& column = layout.columns[index];
  if (time_unit_in(column.name).value_or(seconds_per_day) < seconds_per_day) return false;
  const bool named = Pattern("dat|month|yyyymm").find(column.name);
  bool any = false;
  for (std::size_t row = layout.first_row; row < layout.rows.size(); ++row) {
    const std::string_view cell = cell_at(layout.rows[row], index);
    if (!is_number(cell)) continue;
    // Unix time has 10 digits as YYYYMMDDhh does, and starts with 17 or 18.
    const std::size_t digits = std::min(cell.size(), cell.find('.'));
    if (!parse_moment(cell) || (digits < 8 && !named) || (digits == 10 && cell < "19")) return false;
    any = true;
  }
  return any;
}

std::vector<double> times_in(const Layout& layout, const TimeColumns& time) {
  std::vector<Moment> moments;
  std::vector<double> numbers;
  for (std::size_t row = layout.first_row; row < layout.rows.size(); ++row) {
    if (const auto moment = read_time(layout, time, layout.rows[row]))
      numbers.push_back(moments.emplace_back(*moment).seconds);
  }
  return time.form == TimeForm::number ? numbers : to_timeline(moments, {}).times;
}

/// The time that starts at a column, with any neighbours that complete it.
TimeColumns time_at(const Layout& layout, std::size_t index) {
  const std::vector<Column>& columns = layout.columns;
  // A time of day goes with the date in the column before it.
  if (columns[index].kind == Kind::clock && index > 0 && columns[index - 1].kind == Kind::date) --index;
  if (columns[index].kind == Kind::clock) return {TimeForm::moment, index};
  if (columns[index].kind == Kind::date || has_compact_dates(layout, index)) {
    return {TimeForm::moment, index, index + 1 < columns.size() && columns[index + 1].kind == Kind::clock ? 2U : 1U};
  }

  // A year that repeats is completed by as many columns as make an even clock of it, whatever they are called.
  const TimeColumns alone{TimeForm::number, index, 1};
  const std::vector<double> years = times_in(layout, alone);
  const bool named = is_among(fold_case(columns[index].name), "year yr yy");
  const auto is_year = [&](double year) { return year == std::floor(year) && (named || (year > 1600 && year < 2200)); };
  if (!std::ranges::all_of(years, is_year) || evenness(years) >= 0.8) return alone;
  for (std::size_t count = 2; count <= 6 && index + count <= columns.size(); ++count) {
    for (const TimeForm form : {TimeForm::calendar, TimeForm::ordinal}) {
      if (form == TimeForm::ordinal && count > 2) break;
      const std::vector<double> times = times_in(layout, {form, index, count});
      if (times.size() + 2 >= years.size() && evenness(times) >= 0.8) return {form, index, count};
    }
  }
  return alone;
}

/// How a column behaves in the preview.
struct Profile {
  TimeColumns as_time;
  TimeName named = TimeName::no;
  bool has_unit = false;
  bool constant = true;
  bool monotonic = false;
  bool even = false;
  bool counts_rows = false;
  bool whole = false;
  bool counter = false;   ///< It goes up by ones and starts again, as a month or a sensor's number does.
  bool sawtooth = false;  ///< It goes up by whole numbers and starts again, as the milliseconds of a time do.
  bool ramp = false;      ///< It moves one way on the whole, as even a clock that stamps rows in bursts does.
  double step = 0;

  [[nodiscard]] bool dated() const { return as_time.form != TimeForm::number; }
};

Profile profile_of(const Layout& layout, std::size_t index) {
  Profile profile{time_at(layout, index), names_time(layout.columns[index].name)};
  profile.has_unit = time_unit_in(layout.columns[index].name).has_value();
  const std::vector<double> values = times_in(layout, profile.as_time);
  const auto [rises, falls] = count_turns(values);
  std::size_t ticks = 0;
  double variation = 0;
  for (std::size_t i = 1; i < values.size(); ++i) {
    ticks += values[i] == values[i - 1] + 1 ? 1 : 0;
    variation += std::abs(values[i] - values[i - 1]);
  }
  // Both halves have to advance, or a row of totals would make a ramp of any column.
  const auto advances = [&](double from) { return variation < 4 * std::abs(values[values.size() / 2] - from); };
  profile.ramp = values.size() >= 16 && advances(values.front()) && advances(values.back()) &&
                 variation < 2 * std::abs(values.back() - values.front());
  profile.step = typical_step(values);
  profile.whole = !profile.dated() && std::ranges::all_of(values, [](double x) { return x == std::floor(x); });
  profile.counter = profile.whole && values.size() >= 16 && rises > 0 && ticks >= rises - rises / 20 &&
                    (2 * rises > 3 * falls + 1 || rises + falls + 1 == values.size());
  profile.sawtooth = profile.whole && falls > 2 && rises > 4 * falls;
  profile.constant = rises + falls == 0 && !(profile.dated() && values.empty());
  profile.monotonic =
      rises + falls >= 2 && !(profile.counter && falls > 2) && 20 * std::min(rises, falls) <= rises + falls;
  profile.even = profile.monotonic && evenness(values) >= 0.8;
  profile.counts_rows = profile.even && !profile.dated() && profile.step == 1;
  return profile;
}

/// The best column to be the time, other than the `signal`.
std::optional<TimeColumns> guess_time(const Layout& layout, const std::vector<Profile>& profiles,
                                      std::optional<std::size_t> signal) {
  std::optional<TimeColumns> best;
  int best_score = 0;
  bool leading = true;  // Nothing but row numbers stands before this column.
  for (std::size_t i = 0; i < profiles.size(); ++i) {
    const Profile& column = profiles[i];
    if (!is_value(layout.columns[i].kind)) continue;
    const bool first = leading;
    leading = leading && column.counts_rows;
    if (column.constant || (signal && column.as_time.includes(*signal))) continue;

    int score = 0;
    if (column.dated() || column.named == TimeName::certainly ||
        (column.named == TimeName::perhaps && (column.even || (column.monotonic && (first || column.has_unit))))) {
      // A named time wins even if it is uneven, so that its faults are reported and not hidden behind row numbers.
      const int steadiness = column.sawtooth ? 0 : (column.even ? 4 : 0) + (column.monotonic ? 2 : 0);
      score = 8 + steadiness + (column.dated() || column.has_unit ? 1 : 0);
    } else if (first && column.monotonic && (!best || column.even) && i + 1 < profiles.size()) {
      score = column.counts_rows ? 1 : 2;
    }
    if (score <= best_score) continue;
    best = column.as_time;
    best_score = score;
  }
  return best;
}

/// The columns that could be the signal, the likeliest first.
Indices rank_signals(const Layout& layout, const std::vector<Profile>& profiles,
                     const std::optional<TimeColumns>& time) {
  std::array<Indices, 3> ranks;
  for (std::size_t i = 0; i < profiles.size(); ++i) {
    const Profile& column = profiles[i];
    if (!layout.columns[i].is_numeric() || (time && time->includes(i))) continue;
    const bool clocklike = column.even || column.named == TimeName::certainly ||
                           ((column.monotonic || column.ramp) && (column.dated() || column.named == TimeName::perhaps));
    ranks[clocklike ? 2 : column.constant ? 1 : 0].push_back(i);
  }
  ranks[0].insert(ranks[0].end(), ranks[1].begin(), ranks[1].end());
  return ranks[0].empty() ? ranks[2] : ranks[0];
}

/// Refuses to take the first of the `candidates` where it is not plainly a signal of its own.
void refuse_doubtful_signal(const Layout& layout, const std::vector<Profile>& profiles, const Indices& candidates,
                            const std::optional<TimeColumns>& time) {
  Indices periods = candidates;
  std::erase_if(periods, [&](std::size_t i) { return !is_calendar_name(layout.columns[i].name); });
  // A row for each year or day, with a dozen columns or more, is how tables of months and of hours are printed.
  const Profile* clock = time ? &profiles[time->first] : nullptr;
  const bool slow = clock == nullptr || clock->counts_rows || (clock->dated() && clock->step >= 3600);
  if (periods.size() >= 4 || (slow && candidates.size() >= 12)) {
    if (periods.size() < 12 && (periods.size() < 4 || candidates.size() >= 12)) periods = candidates;
    // Twelve months or 24 hours may be followed by their means.
    if (periods.size() < 30 && periods.size() > 12) periods.resize(periods.size() / 12 * 12);
    refuse(
        "its signal may run along each row. If so, pass those columns, as in --column {}-{}; if each column is a "
        "signal, pass one to --column. {}",
        std::ranges::min(periods) + 1, std::ranges::max(periods) + 1, layout.list_columns());
  }
  const Profile& first = profiles[candidates[0]];
  const bool timelike = first.ramp || time_unit_in(layout.columns[candidates[0]].name).value_or(1) < 1;
  if (candidates.size() > 1 ? first.counter || first.sawtooth || timelike : first.even && first.named != TimeName::no) {
    refuse("{} could be a time, a part of one or a label, so it is not plain which is the signal. Pass --column. {}",
           layout.describe(candidates[0]), layout.list_columns());
  }
}

/// Follows `--column`, which may be a range such as 2-13.
std::size_t find_signal(const Layout& layout, const std::string& wanted, std::size_t& width) {
  const Strings ends = split(wanted, '-');
  const bool named = std::ranges::count(layout.columns, wanted, &Column::name) > 0;
  if (named || ends.size() != 2 || !is_number(ends[0])) return layout.find_column("--column", wanted);
  const std::size_t first = layout.find_column("--column", ends[0]), last = layout.find_column("--column", ends[1]);
  if (last < first) refuse("--column {} runs backwards", wanted);
  width = last - first + 1;
  return first;
}

TimeAxis axis_of(const Layout& layout, const TimeColumns& time) {
  const std::string& name = layout.columns[time.first].name;
  TimeAxis axis{layout.describe(time.first), name, time_unit_in(name), names_time(name) != TimeName::no,
                time.form != TimeForm::number};
  if (time.count > 1) axis.origin = fmt::format("columns {} to {}", time.first + 1, time.first + time.count);
  if (axis.dated) axis.seconds = 1;
  if (!axis.seconds && join(words_of(name), " ") == "decimal date") axis.seconds = seconds_per_year;
  return axis;
}

}  // namespace

Choice choose_columns(const Layout& layout, const ReadOptions& options, Series& series) {
  std::vector<Profile> profiles(layout.columns.size());
  for (std::size_t i = 0; i < profiles.size(); ++i) {
    if (is_value(layout.columns[i].kind)) profiles[i] = profile_of(layout, i);
  }
  if (options.channel) refuse("it is a table, which has no channels. Pass --column in place of --channel");
  std::optional<std::size_t> signal;
  Choice choice;
  if (!options.column.empty()) signal = find_signal(layout, options.column, choice.width);
  if (options.time_column.empty()) {
    // A table's row names may have no heading, and then each heading belongs to the column on its right.
    if (layout.lacks_headings && (profiles[0].counts_rows || layout.columns[0].kind == Kind::text)) {
      refuse(
          "it has fewer headings than columns, so they may be shifted. Pass --time-column and --column by number, and "
          "--time-unit. {}",
          layout.list_columns());
    }
    choice.time = guess_time(layout, profiles, signal);
  } else if (fold_case(options.time_column) != "none") {
    choice.time = time_at(layout, layout.find_column("--time-column", options.time_column));
    if (signal && choice.time->includes(*signal)) refuse("the signal and the time are both column {}", *signal + 1);
  }

  Indices candidates = rank_signals(layout, profiles, choice.time);
  if (!signal && candidates.empty()) {
    // A lone column of numbers is the signal whatever it is called, unless it plainly is the time.
    const std::size_t only = choice.time ? choice.time->first : 0;
    if (!options.time_column.empty() || !layout.columns[only].is_numeric() || profiles[only].monotonic) {
      refuse("apart from the time in {}, no column is mostly numbers. If one is the signal, pass --column",
             layout.describe(only));
    }
    choice.time.reset();
    candidates = {only};
  }
  if (!signal) refuse_doubtful_signal(layout, profiles, candidates, choice.time);
  choice.signal = signal ? *signal : candidates[0];
  std::erase(candidates, choice.signal);

  const Column& column = layout.columns[choice.signal];
  const std::string description = layout.describe(choice.signal);
  if (is_value(column.kind) && !column.is_numeric()) refuse("{} holds times. Pass it to --time-column", description);
  if (profiles[choice.signal].even) series.warnings.push_back(description + " changes in even steps, like a time");
  series.name = column.name.empty() ? fmt::format("column {}", choice.signal + 1) : column.name;
  if (choice.width > 1) series.name = fmt::format("columns {}, row after row", options.column);
  std::string& note = series.notes.emplace_back("signal: " + (choice.width > 1 ? series.name : description));
  for (std::size_t i = 0; i < candidates.size() && i < 12 && !signal; ++i) {
    note += (i == 0 ? "; --column chooses " : ", ") + replace_all(layout.describe(candidates[i]), "column ", "");
  }
  for (std::size_t i = 0; i < profiles.size(); ++i) {
    const bool text = layout.columns[i].kind == Kind::text;
    const TimeName named = names_time(layout.columns[i].name);
    if (text && named == TimeName::certainly && options.time_column.empty() &&
        (!choice.time || profiles[choice.time->first].counts_rows)) {
      refuse(
          "{} is not a known way to write a time, so gaps would go unnoticed. If the rows are evenly spaced, pass "
          "--time-column none. {}",
          layout.describe(i), layout.list_columns());
    }
    const bool used =
        i == signal || (choice.time && choice.time->includes(i)) || (!text && named == TimeName::certainly);
    if ((text || profiles[i].whole) && !used && options.where != "all") choice.labels.push_back({i});
  }
  if (choice.time) series.axis = axis_of(layout, *choice.time);
  if (!options.time_column.empty()) series.axis.named_as_time = true;
  return choice;
}

}  // namespace fftbook::signals
