// Text tables. The first lines decide how to read the file; the rest then stream by, and only two columns are kept.
#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <utility>

#include "io/readers.hpp"
#include "io/refuse.hpp"
#include "io/tables/columns.hpp"
#include "io/tables/lines.hpp"
#include "io/tables/names.hpp"
#include "io/tables/pattern.hpp"

namespace fftbook::signals {
namespace {

constexpr std::size_t preview_lines = 2000;
constexpr std::size_t preview_bytes = 2 * max_line_bytes;

bool is_blank_row(std::string_view line) {
  // A table of one column spells an empty cell as two quotes.
  return line.find_first_not_of(" \t,;\"") == std::string_view::npos && line != "\"\"";
}

Preview read_preview(LineReader& reader) {
  Preview preview;
  for (std::size_t bytes = 0; preview.size() < preview_lines && bytes < preview_bytes;) {
    const auto line = reader.next();
    if (!line) break;
    if (!is_blank_row(*line)) preview.push_back({reader.number(), std::string(*line)});
    bytes += line->size();
  }
  if (preview.empty()) refuse("it is empty, apart from blank lines");
  return preview;
}

/// The numbers in a document can pass for a table's, so it has to be known by its opening.
void refuse_documents(const Preview& preview) {
  std::string opening;
  for (std::size_t i = 0; i < preview.size() && i < 50; ++i) opening += strip(preview[i].text).substr(0, 1000);
  const bool json = Pattern(R"( ^ (?: (?:\[\s*)* \{ \s* ["'] | \[ \s* " | \[ \s* \[ [^\]]* \] \s* , ) )").find(opening);
  if (json || Pattern(R"( ^< (?: [?!] | .* (?: </ | /> ) ) )").find(opening)) {
    refuse("it is {}, not a table. Save the measurements as CSV", json ? "JSON" : "XML or HTML");
  }
}

/// If the signals run along a few long lines, as a saved row vector does, rewrites them as columns with tabs between.
bool turn_rows_into_columns(Preview& preview, char separator) {
  if (preview.size() > 16) return false;
  std::vector<Cells> rows;
  std::size_t width = 0;
  for (const Line& line : preview) {
    Cells row;
    if (!is_comment(line.text)) split_cells(line.text, separator, max_line_bytes, row);
    if (!is_number(cell_at(row, 1)) && !is_number(cell_at(row, 2)) && !is_number(cell_at(row, 3))) continue;
    width = std::max(width, row.size());
    rows.push_back(std::move(row));
  }
  std::erase_if(rows, [&](const Cells& row) { return row.size() < width / 2; });
  const auto is_content = [](const Line& line) { return !is_comment(line.text); };
  const bool lone_line = std::count_if(preview.begin(), preview.end(), is_content) == 1;
  if (width < (lone_line ? 4 : std::max<std::size_t>(32, 8 * rows.size()))) return false;

  // The comments stay, as one may give the rate.
  Preview turned;
  std::remove_copy_if(preview.begin(), preview.end(), std::back_inserter(turned), is_content);
  for (std::size_t i = 0; i < width; ++i) {
    std::string text;
    for (const Cells& row : rows) text.append(cell_at(row, i)) += '\t';
    turned.push_back({i + 1, std::move(text)});
  }
  preview = std::move(turned);
  return true;
}

bool has_labels(const Cells& row, const std::map<std::size_t, std::string>& wanted) {
  return std::ranges::all_of(wanted, [&](const auto& at) { return unescaped(cell_at(row, at.first)) == at.second; });
}

/// Gathers the signal and its times, row by row.
class RowCollector {
 public:
  RowCollector(const Layout& layout, Choice choice, const ReadOptions& options, Series& series)
      : layout_(layout), choice_(std::move(choice)), options_(options), series_(series) {}

  /// Takes the lines in order, all but the blank ones. If those stand between all rows, `spacing` is more than 1.
  void add(std::string_view line, std::size_t number, std::size_t spacing) {
    const std::size_t previous = std::exchange(last_seen_, number);
    const std::size_t distance = previous == 0 ? 0 : (number - previous) / spacing;
    if (is_comment(line)) return;
    split_cells(line, layout_.separator, max_columns, cells_);
    if (!has_labels(cells_, wanted_)) return;
    const auto time = choice_.time ? read_time(layout_, *choice_.time, cells_) : std::nullopt;
    if (choice_.time ? !time : is_remark()) {
      if (skipped_++ == 0) first_skipped_ = fmt::format("line {}: {}", number, excerpt(line));
      skipped_values_ += value_in(choice_.signal) ? 1 : 0;
      last_seen_ = previous;  // It may stand for a lost sample, as a blank row may.
      return;
    }
    if (time) series_.axis.dated ? moments_.push_back(*time) : series_.times.push_back(time->seconds);
    if (distance > 1 && !time && options_.blank_rows != "skip" && value_in(choice_.signal)) {
      if (options_.blank_rows.empty()) {
        refuse(
            "line {} is blank or has no sample, and there are no times to go by. If such rows are samples that are "
            "missing, pass --blank-rows missing; if they only set rows apart, pass --blank-rows skip",
            number - spacing);
      }
      check_sample_count(static_cast<double>(series_.values.size() + distance * choice_.width));
      series_.values.resize(series_.values.size() + (distance - 1) * choice_.width, no_value);
    }
    for (std::size_t i = choice_.signal; i < choice_.signal + choice_.width; ++i) {
      const auto value = value_in(i);
      const std::string_view cell = cell_at(cells_, i);
      if (!value && series_.unreadable.empty() && !is_missing(cell)) {
        series_.unreadable =
            fmt::format("; line {} has {}{}", number, excerpt(cell), is_number(cell) ? ", so check --decimal" : "");
      }
      if (value) check_unit(number);
      series_.values.push_back(value && !has_shifted() ? *value : no_value);
    }
    check_sample_count(static_cast<double>(series_.values.size()));
    series_.lines.resize(series_.values.size(), static_cast<std::uint32_t>(number));
    std::erase_if(choice_.labels,
                  [&](LabelTally& tally) { return !tally.add(cell_at(cells_, tally.column), series_.values.back()); });
  }

  void finish() {
    const std::size_t rows = series_.values.size() / choice_.width;
    if (rows + skipped_ == 0 && !wanted_.empty()) refuse("no row fits --where. {}", layout_.list_columns());
    if (choice_.time && (rows == 0 || skipped_values_ > 3 + rows / 5)) {
      refuse("{} rows have no readable time in {}, the first at {}. Check --time-column, --decimal and --date-order",
             skipped_, series_.axis.origin, first_skipped_);
    }
    const std::string skipped =
        fmt::format("{} with no sample, the first at {}", counted(skipped_, "line"), first_skipped_);
    if (skipped_ > rows + 3) refuse("it is not a table: it has {}", skipped);
    if (skipped_ > 0) series_.warnings.push_back("skipped " + skipped);
    Timeline timeline = to_timeline(moments_, options_);
    if (!timeline.doubt.empty()) refuse("the times in {} {}", series_.axis.origin, timeline.doubt);
    if (series_.axis.dated) series_.times = std::move(timeline.times);
    for (const LabelTally& tally : choice_.labels) tally.check(layout_, choice_.signal, series_, options_);
    if (choice_.width == 1) return;
    // The columns share their row's step equally.
    const double step = typical_step(series_.times) / static_cast<double>(choice_.width);
    for (const double start : std::exchange(series_.times, {})) {
      for (std::size_t i = 0; i < choice_.width; ++i) series_.times.push_back(start + step * static_cast<double>(i));
    }
  }

 private:
  [[nodiscard]] std::optional<double> value_in(std::size_t column) const {
    return layout_.columns[column].read(cell_at(cells_, column));
  }

  /// With no time to go by, a row is no sample if it has words where the data starts: a total, a repeated heading.
  [[nodiscard]] bool is_remark() const {
    const std::vector<Column>& columns = layout_.columns;
    if (columns.size() < 2 || cells_.empty() || cells_[0].empty() || is_digit(cells_[0].back())) return false;
    if (is_among(fold_case(cells_[0]), "total sum mean average")) return true;
    const bool starts_here = is_value(columns[0].kind) || (columns[0].kind == Kind::empty && is_value(columns[1].kind));
    return starts_here && kind_of(cells_[0]) == Kind::text;
  }

  /// Between blanks an empty cell leaves no trace, and the cells after it move one column to the left.
  [[nodiscard]] bool has_shifted() const {
    if (layout_.separator != ' ' || cells_.size() >= layout_.columns.size()) return false;
    return std::any_of(layout_.columns.begin() + cells_.size(), layout_.columns.end(),
                       [](const Column& column) { return column.is_numeric(); });
  }

  /// A meter that changes range writes 999 mV and then 1.0 V, with the unit in the next cell.
  void check_unit(std::size_t number) {
    const std::string_view unit = cell_at(cells_, choice_.signal + 1);
    if (unit.empty() || !is_letter(unit[0]) || unit == unit_) return;
    if (range_change_.matches(fmt::format("{} {}", unit_, unit))) {
      refuse("the unit changes from {} to {} at line {}. Convert the values to one unit", unit_, unit, number);
    }
    unit_ = unit;
  }

  const Layout& layout_;
  Choice choice_;
  const ReadOptions& options_;
  Series& series_;
  std::map<std::size_t, std::string> wanted_ = parse_where(layout_, options_.where);
  std::size_t last_seen_ = 0;
  std::vector<Moment> moments_;
  Cells cells_;
  std::string unit_;
  Pattern range_change_{R"((?-i) [nuµmkM]? (V|VDC|VAC|A|ADC|AAC|W|Hz|Ohm|Ω|Pa|g|m|s|F) \  [nuµmkM]? \1 )"};
  std::size_t skipped_ = 0;
  std::size_t skipped_values_ = 0;
  std::string first_skipped_;
};

/// Holds the number of rows against the number of samples that the header promised.
void check_length(const Layout& layout, const ReadOptions& options, Series& series) {
  const double promised = series.stated_length.value_or(0), rows = static_cast<double>(series.values.size());
  if (promised <= rows + 2) return;
  // Fortran programs, and so the archives of earthquakes, print one signal with several samples to a line.
  const auto width = static_cast<double>(layout.columns.size());
  if (std::abs(promised - rows * width) < width && series.times.empty() && options.column.empty()) {
    refuse(
        "its header promises {:.0f} samples, and {:.0f} rows of {:.0f} follow, so one signal seems to run on from row "
        "to row. If so, pass --column 1-{:.0f}; if not, pass one column",
        promised, rows, width, width);
  }
  series.warnings.push_back(fmt::format(
      "the header promises {:.0f} samples and {:.0f} follow, so the file may be cut short", promised, rows));
}

}  // namespace

Series read_text_table(Source& source, const ReadOptions& options) {
  Series series;
  LineReader reader(source);
  Preview preview = read_preview(reader);
  refuse_documents(preview);

  char separator = choose_separator(preview, options);
  if (turn_rows_into_columns(preview, separator)) {
    if (reader.next()) refuse("its rows are too long. Save the signals as columns");
    separator = '\t';
    series.notes.emplace_back("the signals run along the rows, so each row counts as a column");
  }
  const Preview head(preview.begin(), preview.begin() + std::min<std::ptrdiff_t>(std::ssize(preview), preview_lines));
  Layout layout = find_layout(head, separator, options);
  read_metadata(head, layout, series);

  std::size_t spacing = preview.back().number;
  for (std::size_t row = layout.first_row + 1; row < preview.size(); ++row) {
    spacing = std::clamp<std::size_t>(preview[row].number - preview[row - 1].number, 1, spacing);
  }
  // The columns are chosen by the rows that are wanted, if the preview has some.
  const auto is_wanted = [wanted = parse_where(layout, options.where)](const Cells& row) {
    return has_labels(row, wanted);
  };
  if (std::ranges::count_if(layout.rows, is_wanted) >= 8)
    std::ranges::replace_if(layout.rows, std::not_fn(is_wanted), Cells());

  RowCollector collector(layout, choose_columns(layout, options, series), options, series);
  for (std::size_t row = layout.first_row; row < preview.size(); ++row) {
    collector.add(preview[row].text, preview[row].number, spacing);
  }
  while (const auto line = reader.next()) {
    if (!is_blank_row(*line)) collector.add(*line, reader.number(), spacing);
  }
  collector.finish();
  check_length(layout, options, series);
  return series;
}

}  // namespace fftbook::signals
