// Tables that hold several signals in one column, with a label in each row to tell them apart.
#include <algorithm>
#include <cmath>

#include "io/refuse.hpp"
#include "io/tables/columns.hpp"
#include "io/tables/names.hpp"
#include "io/tables/pattern.hpp"

namespace fftbook::signals {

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

bool LabelTally::add(std::string_view cell) {
  changes += !rows.empty() && cell != last ? 1 : 0;
  ++rows[last = cell];
  return rows.size() <= 1000;
}

void LabelTally::check(const Layout& layout, const Choice& choice, const Series& series,
                       const ReadOptions& options) const {
  const std::size_t total = series.values.size() / choice.width;
  if (rows.size() < 2 || total < 4 * rows.size()) return;
  const auto& [label, most] = *std::ranges::max_element(rows, {}, [](const auto& entry) { return entry.second; });
  const auto is_calendar = [](const auto& entry) { return is_calendar_name(entry.first); };
  if (10 * most > 9 * total || (rows.size() > 3 && std::ranges::all_of(rows, is_calendar))) return;

  const auto [rises, falls] = count_turns(series.times);
  const bool untimed =
      !series.axis.named_as_time && !series.axis.dated && (!choice.time || typical_step(series.times) == 1);
  const bool restarts = std::min(rises, falls) == changes;
  const bool alternates = 3 * changes > total;
  // A number could be a measurement, so it needs better evidence: each time has one row for each label.
  const bool shares_times =
      std::abs(static_cast<double>((rises + falls + 1) * rows.size()) / static_cast<double>(total) - 1) < 0.2;
  const bool mixed =
      layout.columns[column].kind == Kind::text
          ? untimed || alternates || std::min(rises, falls) > 0 || 4 * (rises + falls) < 3 * total
          : alternates && (shares_times || (column < choice.signal && rows.size() <= 6 && 10 * changes > 9 * total));
  if (!mixed && !restarts) return;
  const std::string condition =
      fmt::format("{}{}={}", options.where.empty() ? "" : options.where + ",", column + 1, unescaped(label));
  refuse(
      "{} holds {} labels, so its rows seem to belong to as many signals. Choose one, as in --where {}, or pass "
      "--where all if they are one signal",
      layout.describe(column), rows.size(),
      Pattern(R"([\w=,.\-]+)").matches(condition) ? condition : "'" + replace_all(condition, "'", "'\\''") + "'");
}

}  // namespace fftbook::signals
