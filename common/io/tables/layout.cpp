#include "io/tables/layout.hpp"

#include <algorithm>
#include <map>

#include "io/readers.hpp"
#include "io/refuse.hpp"
#include "io/tables/columns.hpp"
#include "io/tables/names.hpp"

namespace fftbook::signals {
namespace {

/// The kinds of a row's cells, such as "dnn" for a date and two numbers. Empty for a row with no value.
std::string shape_of(const Cells& row) {
  std::string shape;
  for (const std::string_view cell : row) shape += static_cast<char>(kind_of(cell));
  shape.erase(shape.find_last_not_of(static_cast<char>(Kind::empty)) + 1);
  return std::any_of(shape.begin(), shape.end(), [](char kind) { return is_value(Kind{kind}); }) ? shape : "";
}

/// The shape of the data. Later rows count for more, since in a short file the settings may outnumber the samples.
std::string usual_shape(const Strings& shapes) {
  std::map<std::string, std::size_t> weights;
  std::string best;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (shapes[i].empty()) continue;
    weights[shapes[i]] += shapes.size() + 4 * i;
    if (weights[shapes[i]] > weights[best]) best = shapes[i];
  }
  return best;
}

/// The end of the first run of five rows in the usual shape, or of the longest run if there is none so long.
std::size_t surely_data(const Strings& shapes, const std::string& usual) {
  std::size_t best = 0;
  for (std::size_t i = 0, run = 0, longest = 0; i < shapes.size() && longest < 5; ++i) {
    run = shapes[i] == usual ? run + 1 : 0;
    if (run > longest) best = i;
    longest = std::max(longest, run);
  }
  return best;
}

/// How a row compares with the data. Only columns of values count, since settings may stand beside them.
enum class Fit { nothing, words, mixed, values };

Fit fit_of(const Cells& row, const std::vector<Column>& columns) {
  bool values = false;
  bool words = false;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (!is_value(columns[i].kind)) continue;
    const std::string_view cell = cell_at(row, i);
    const Kind kind = kind_of(cell);
    const bool spelt_nan = kind == Kind::empty && cell.size() >= 3;
    const Labelled parts = parse_labelled(cell).value_or(Labelled{});
    const bool fits = kind == Kind::labelled ? columns[i].is_numeric() && parts.label == columns[i].label &&
                                                   prefix_ratio(parts.unit, columns[i].unit)
                                             : kind == (columns[i].is_numeric() ? Kind::number : columns[i].kind);
    values = values || fits || spelt_nan;
    words = words || (!fits && kind != Kind::empty);
  }
  if (values) return words ? Fit::mixed : Fit::values;
  return words ? Fit::words : Fit::nothing;
}

/// Climbs from a row of data to the first one.
std::size_t top_of_data(const Layout& layout, std::size_t top) {
  const auto fit = [&](std::size_t row) { return fit_of(layout.rows[row], layout.columns); };
  for (std::size_t row = top; row-- > 0;) {
    const Fit here = fit(row);
    if (here == Fit::nothing && layout.rows[row].empty()) continue;
    // A damaged row has data above it, or starts with a number. The headings "x-axis,1,2" do neither.
    const bool damaged =
        (row > 1 && fit(row - 1) == Fit::values && fit(row - 2) == Fit::values) ||
        (here == Fit::mixed && row > 0 && fit(row - 1) == Fit::values) ||
        (here == Fit::mixed && is_value(kind_of(layout.rows[row][0])) && kind_of(layout.rows[row][0]) != Kind::clock);
    if (here != Fit::values && !damaged) break;
    top = row;
  }
  return top;
}

}  // namespace

Kind kind_of(std::string_view cell) {
  if (is_number(cell)) return Kind::number;
  if (is_missing(cell)) return Kind::empty;
  if (const auto moment = parse_moment(cell)) return moment->has_date() ? Kind::date : Kind::clock;
  return parse_labelled(cell) ? Kind::labelled : Kind::text;
}

std::optional<double> Column::read(std::string_view cell) const {
  if (const auto value = unit.empty() ? parse_number(cell, decimal) : std::nullopt) return value;
  const auto parts = parse_labelled(cell);
  if (!parts || (parts->label != label && !parts->label.empty())) return std::nullopt;
  const auto number = parse_number(parts->number, decimal), ratio = prefix_ratio(parts->unit, unit);
  return number && (ratio || parts->unit.empty()) ? std::optional(*number * ratio.value_or(1)) : std::nullopt;
}

std::string Layout::describe(std::size_t column) const {
  const std::string& name = columns[column].name;
  return fmt::format("column {}{}", column + 1, name.empty() ? "" : " " + excerpt(name));
}

std::string Layout::list_columns() const {
  Strings entries;
  for (std::size_t i = 0; i < std::min<std::size_t>(columns.size(), 16); ++i) {
    Strings cells;
    for (std::size_t row = first_row; row < rows.size() && cells.size() < 3; ++row) {
      if (!rows[row].empty()) cells.emplace_back(cell_at(rows[row], i));
    }
    entries.push_back(fmt::format("\n  {}: {}", describe(i), excerpt(join(cells, "  "))));
  }
  return fmt::format("Its {} start so:{}", counted(columns.size(), "column"), join(entries, ""));
}

// A name is tried exactly, then ignoring case and punctuation, then the unit, and then as a part.
std::size_t Layout::find_column(std::string_view flag, const std::string& wanted) const {
  if (std::all_of(wanted.begin(), wanted.end(), is_digit))
    return parse_position(flag, wanted, columns.size(), "column");
  const std::string plain = join(words_of(wanted), "");
  for (int leniency = 0; leniency <= 3; ++leniency) {
    const auto matches = [&](const std::string& heading) {
      if (leniency == 0 || plain.empty()) return heading == wanted;
      if (leniency == 1) return join(words_of(heading), "") == plain;
      if (leniency == 2) return join(words_of(heading.substr(0, heading.find_first_of("(["))), "") == plain;
      return contains(" " + join(words_of(heading), " ") + " ", " " + join(words_of(wanted), " ") + " ");
    };
    const auto fits = [&](const Column& column) {
      return matches(column.name) || std::ranges::any_of(column.headings, matches);
    };
    const auto found = std::ranges::count_if(columns, fits);
    if (found == 1) return std::ranges::find_if(columns, fits) - columns.begin();
    if (found > 1) refuse("{} {} fits {} columns. Pass the number. {}", flag, excerpt(wanted), found, list_columns());
  }
  refuse("{} {} is the name of no column. {}", flag, excerpt(wanted), list_columns());
}

Layout find_layout(const Preview& preview, char separator, const ReadOptions& options) {
  Layout layout;
  layout.separator = separator;
  Strings shapes;
  for (const Line& line : preview) {
    Cells& row = layout.rows.emplace_back();
    if (!is_comment(line.text)) split_cells(line.text, separator, max_columns + 1, row);
    if (row.size() > max_columns) refuse("line {} has more than the limit of {} columns", line.number, max_columns);
    shapes.push_back(shape_of(row));
  }
  const std::string usual = usual_shape(shapes);
  // Prose has numbers too, but among words, and never in the same places for long.
  const auto alike = static_cast<std::size_t>(std::count(shapes.begin(), shapes.end(), usual));
  const std::size_t content = layout.rows.size() - std::ranges::count(layout.rows, Cells());
  if (usual.empty() || (usual.find(static_cast<char>(Kind::text)) != std::string::npos && 10 * alike < content + 10)) {
    refuse("no table of numbers was found up to line {}, which reads {}. A table has one sample on each line",
           preview.back().number, excerpt(preview.back().text));
  }

  const std::size_t sample_row = surely_data(shapes, usual);
  for (const std::string_view cell : layout.rows[sample_row]) {
    Column& column = layout.columns.emplace_back();
    column.kind = kind_of(cell);
    if (column.kind != Kind::labelled) continue;
    const Labelled parts = parse_labelled(cell).value_or(Labelled{});
    column.label = parts.label;
    column.unit = parts.unit;
  }
  layout.first_row = top_of_data(layout, sample_row);
  for (std::size_t row = layout.first_row; row < shapes.size(); ++row) {
    if (shapes[row].size() > layout.columns.size()) layout.columns.resize(shapes[row].size());
  }
  read_headings(layout, preview, options);
  choose_decimal_marks(layout, options);
  return layout;
}

}  // namespace fftbook::signals
