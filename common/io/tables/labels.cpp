// Tables that hold several signals in one column, with a label in each row to tell them apart.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "io/refuse.hpp"
#include "io/resampling/prediction.hpp"
#include "io/tables/columns.hpp"
#include "io/tables/names.hpp"
#include "io/tables/pattern.hpp"

namespace fftbook::signals {
namespace {

/// The mean square of the steps between neighbours, which is NaN if they are all missing.
double step_power(const std::vector<double>& values) {
  double sum = 0, count = 0;
  for (std::size_t i = 1; i < values.size(); ++i) {
    if (const double step = values[i] - values[i - 1]; !std::isnan(step)) sum += step * step, ++count;
  }
  return sum / count;
}

/// Whether the samples of one label follow on from each other better than neighbouring rows do.
bool is_own_signal(const std::vector<double>& group, const std::vector<double>& all) {
  return group.size() >= 16 &&
         (2 * step_power(group) < step_power(all) || 4 * prediction_error(group) + 0.01 < prediction_error(all));
}

}  // namespace

std::map<std::size_t, std::string> parse_where(const Layout& layout, const std::string& where) {
  std::map<std::size_t, std::string> wanted;
  std::string* label = nullptr;
  for (const std::string& piece : where.empty() || where == "all" ? Strings() : split(where, ',')) {
    const std::size_t equals = piece.find('=');
    if (equals == std::string::npos && label == nullptr)
      refuse("--where must be COLUMN=LABEL or all, not {}", excerpt(where));
    if (equals != std::string::npos) label = &wanted[layout.find_column("--where", piece.substr(0, equals))];
    // A label may have a comma of its own.
    *label += equals == std::string::npos ? "," + piece : piece.substr(equals + 1);
  }
  return wanted;
}

bool LabelTally::add(std::string_view cell, double sample) {
  changes += !rows.empty() && cell != last ? 1 : 0;
  if (++rows[last = cell] <= 4096) groups[last].push_back(sample);
  return rows.size() <= 1000;
}

void LabelTally::check(const Layout& layout, std::size_t signal, const Series& series,
                       const ReadOptions& options) const {
  const auto count_of = [](const auto& entry) { return entry.second; };
  const std::size_t total = std::transform_reduce(rows.begin(), rows.end(), std::size_t{0}, std::plus(), count_of);
  // The column that was taken for the signal can hold labels only if another follows it.
  if (column == signal && column + 1 == layout.columns.size()) return;
  if (rows.size() < 2 || total < 4 * rows.size()) return;
  const auto& [label, most] = *std::ranges::max_element(rows, {}, count_of);
  const auto is_calendar = [](const auto& entry) { return is_calendar_name(entry.first); };
  if (10 * most > 9 * total || (rows.size() > 3 && std::ranges::all_of(rows, is_calendar))) return;

  const auto [rises, falls] = count_turns(series.times);
  const bool untimed =
      !series.axis.named_as_time && !series.axis.dated && (series.times.empty() || typical_step(series.times) == 1);
  const bool restarts = std::min(rises, falls) == changes;
  const bool alternates = 3 * changes > total;
  // A number could be a measurement, so it needs better evidence, such as that each time has one row for each label.
  const bool shares_times =
      std::abs(static_cast<double>((rises + falls + 1) * rows.size()) / static_cast<double>(total) - 1) < 0.2;
  const bool text = layout.columns[column].kind == Kind::text;
  const bool in_turn = 10 * changes > 9 * total, balanced = 2 * most * rows.size() < 3 * total;
  const bool named = Pattern(R"( ^(?:.*[\ _])? (?:id|sensor|node|pin|ch|channel|addr|address|device) $ )")
                         .find(layout.columns[column].name);
  const bool few = balanced && rows.size() <= 8;
  const bool identifies = (in_turn && column < signal && rows.size() <= 6) || (named && (few || in_turn)) ||
                          (few && is_own_signal(groups.at(label), series.values));
  const bool mixed = text ? untimed || alternates || std::min(rises, falls) > 0 || 4 * (rises + falls) < 3 * total
                          : alternates && (shares_times || identifies);
  if (!mixed && !restarts) return;
  const std::string condition =
      fmt::format("{}{}={}", options.where.empty() ? "" : options.where + ",", column + 1, unescaped(label));
  refuse(
      "{} holds {} labels{}, so its rows may belong to as many signals. Choose one, as in --where {}, or pass "
      "--where all if they are one signal. {}",
      layout.describe(column), rows.size(), !text && shares_times ? " or parts of a time" : "",
      Pattern(R"([\w=,.\-]+)").matches(condition) ? condition : "'" + replace_all(condition, "'", "'\\''") + "'",
      layout.list_columns());
}

}  // namespace fftbook::signals
