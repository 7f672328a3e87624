// Names the columns from the rows above the data, which may also be titles, comments or settings.
#include <algorithm>

#include "io/refuse.hpp"
#include "io/tables/layout.hpp"
#include "io/tables/names.hpp"
#include "io/tables/pattern.hpp"

namespace fftbook::signals {
namespace {

/// Where blanks separate the columns, they may stand inside a heading too.
Cells split_spaced_headings(std::string_view line, std::size_t width) {
  Cells headings;
  split_cells(line, ' ', max_columns, headings);
  if (headings.size() <= width) return headings;
  // "Time (s) Voltage (V)", and then "Water level  Air pressure".
  for (const char* form : {R"(\S+ (?: \s+ [(\[] \S* )*)", R"(\S+ (?: \ \S+ )*)"}) {
    if (headings.size() == width) break;
    headings.clear();
    Pattern heading(form);
    for (bool found = heading.find(line); found; found = heading.find_next()) headings.push_back(heading[0]);
  }
  return headings;
}

std::size_t count_filled(const Cells& row) { return row.size() - std::ranges::count(row, std::string_view()); }

/// The cells of a line, each above its column if the line is a row of headings.
Cells heading_cells(const Layout& layout, const Preview& preview, std::size_t row, std::size_t width) {
  std::string_view line = preview[row].text;
  if (is_comment(line)) line = strip(line.substr(std::min(line.size(), line.find_first_not_of("#%/ "))));
  Cells cells;
  split_cells(line, layout.separator, max_columns, cells);
  if (layout.separator == ' ') cells = split_spaced_headings(line, width);
  if (cells.size() + 1 != width || cells.empty()) return cells;

  // One heading short: R gives none to its quoted row numbers, nor a serial monitor to its clock; and the blank between
  // a date and its time makes two columns.
  const std::string& data = preview[layout.first_row].text;
  if (data.starts_with("\"1\"") || contains(data, " -> ")) {
    cells.insert(cells.begin(), "");
  } else if (layout.separator == ' ' && layout.columns[0].kind == Kind::date && layout.columns[1].kind == Kind::clock) {
    cells.insert(cells.begin() + 1, "");
  }
  return cells;
}

/// Whether a row could be headings. Further from the data (not `nearest`), it must stand above the last column too.
bool could_be_headings(const Cells& row, const Layout& layout, bool nearest) {
  std::size_t words = 0;
  std::size_t values = 0;
  bool above_last = false;
  for (std::size_t i = 0; i < layout.columns.size(); ++i) {
    if (!is_value(layout.columns[i].kind)) continue;
    const std::string_view cell = cell_at(row, i);
    above_last = !cell.empty();
    // An oscilloscope may call its channels 1 to 4, but a longer number is the value of a setting.
    const bool value = cell.size() > 1 && is_value(kind_of(cell)) && !is_unit(cell);
    const bool stamp = i == 0 && layout.columns[0].kind == Kind::clock && kind_of(cell) == Kind::clock;
    if (above_last && !stamp) ++(value ? values : words);
  }
  if (!nearest) return values == 0 && above_last;
  if (words == 0 || values == 0) return words > 0;
  return (count_filled(row) > 2 && !is_unit(row[2])) ||
         (names_time(row[0]) == TimeName::certainly && time_unit_in(row[0]));
}

/// Whether a line reads as a sentence. A heading with a unit, such as "Time of flight (ms)", does not.
bool is_sentence(std::string_view line) {
  Pattern signs(
      R"( (?<!\S) (?:the|these|this|is|are|was|were|be|by|with|from|for|of|and|to|you|we|it|not) (?!\S) | \p{L}\.$ )");
  return bracketed(line).empty() && signs.find(line);
}

/// Up to three rows of headings, the nearest to the data first.
std::vector<Cells> heading_rows(const Layout& layout, const Preview& preview, std::size_t width) {
  std::vector<Cells> rows;
  for (std::size_t row = layout.first_row; row-- > 0 && rows.size() < 3;) {
    const std::string& text = preview[row].text;
    if (text.find_first_not_of("#%/-=_*|+ \t") == std::string::npos && (contains(text, "---") || is_comment(text)))
      continue;
    const Cells cells = heading_cells(layout, preview, row, width);
    // A title such as "Run 1" may stand between the headings and the data.
    if (rows.empty() && width > 2 && count_filled(cells) == 1 && !cells[0].empty() && !is_unit(cells[0]) &&
        layout.separator != ' ' && row + 1 == layout.first_row && row > 0 && count_filled(layout.rows[row - 1]) > 2) {
      continue;
    }
    // Prose has to match the columns one for one before it is taken for their names.
    const bool prose = is_comment(text) || layout.separator == ' ';
    const bool setting = contains(text, ": ");
    const bool fits = (!prose || (cells.size() == width && !setting && !is_sentence(text))) &&
                      could_be_headings(cells, layout, rows.empty());
    if (fits) rows.push_back(cells);
    // Headings stand next to the data, with at most some settings between. A comment further up fits only by chance.
    if (!fits && !(is_comment(text) && (setting || contains(text, "=")))) break;
  }
  return rows;
}

/// Where commas separate the cells and mark the decimals as well, each number falls into two columns. Then the cells
/// outnumber the `names` or, if there are none, a last cell such as "05" gives it away.
void refuse_split_numbers(const Layout& layout, const Preview& preview, std::size_t names, std::size_t width) {
  std::size_t wider = 0;
  bool padded = false;
  for (std::size_t row = layout.first_row; row < layout.rows.size(); ++row) {
    if (contains(preview[row].text, ".") || contains(preview[row].text, "\"")) return;
    wider += count_filled(layout.rows[row]) > names ? 1 : 0;
    const std::string_view last = cell_at(layout.rows[row], width - 1);
    padded = padded || (last.size() > 1 && last[0] == '0' && is_digit(last[1]));
  }
  if (names == 0 ? padded && width >= 4 && width % 2 == 0
                 : names > 1 && 2 * wider > preview.size() - layout.first_row) {
    refuse(
        "in {}, commas seem to mark decimals as well as cells. Export it with semicolons or, if these are whole "
        "numbers, pass --decimal point",
        excerpt(preview.back().text));
  }
}

}  // namespace

void read_headings(Layout& layout, const Preview& preview, const ReadOptions& options) {
  std::size_t width = layout.columns.size();
  while (width > 0 && layout.columns[width - 1].kind == Kind::empty) --width;
  const std::vector<Cells> rows = heading_rows(layout, preview, width);

  // Names stand above units, and a data logger may put one more row, such as "Avg", below those.
  std::size_t name_row = 0;
  for (std::size_t row = 0; row + 1 < rows.size() && name_row == 0; ++row) {
    if (std::any_of(rows[row].begin(), rows[row].end(), is_unit)) name_row = row + 1;
  }
  std::size_t named = rows.empty() ? 0 : rows[name_row].size();
  while (named > 0 && rows[name_row][named - 1].empty()) --named;
  if (layout.separator == ',' && options.decimal != "point") refuse_split_numbers(layout, preview, named, width);
  if (named > layout.columns.size()) layout.columns.resize(named);
  layout.lacks_headings = named > 1 && named < width && is_value(layout.columns[width - 1].kind);

  for (std::size_t i = 0; i < layout.columns.size(); ++i) {
    Column& column = layout.columns[i];
    for (const Cells& row : rows) column.headings.push_back(unescaped(cell_at(row, i)));
    if (!column.label.empty()) column.headings.push_back(column.label);
    column.name = column.label.empty() && !rows.empty() ? column.headings[name_row] : column.label;
    std::string unit = name_row > 0 ? column.headings[name_row - 1] : "";
    if (!bracketed(unit).empty() && is_unit(unit)) unit = std::string(bracketed(unit));
    if (is_missing(unit)) unit = column.unit == ";" ? "" : column.unit;
    if (!unit.empty() && bracketed(column.name).empty()) {
      column.name = column.name.empty() ? unit : fmt::format("{} ({})", column.name, unit);
    }
  }
}

}  // namespace fftbook::signals
