// What the commas in a table mean: they may separate cells, decimals or thousands.
#include <algorithm>
#include <cmath>
#include <set>

#include "io/refuse.hpp"
#include "io/tables/layout.hpp"
#include "io/tables/pattern.hpp"

namespace fftbook::signals {
namespace {

double count_digits(std::string_view text) { return static_cast<double>(std::ranges::count_if(text, is_digit)); }

/// The last lines of the preview that have digits: the likeliest to be data.
Cells data_lines(const Preview& preview) {
  Cells lines;
  for (std::size_t i = preview.size(); i-- > 0 && lines.size() < 200;) {
    const std::string_view text = std::string_view(preview[i].text).substr(0, 2000);
    if (!is_comment(text) && count_digits(text) > 0) lines.push_back(text);
  }
  // In a short file, leave out the earlier half, where the settings are.
  if (lines.size() < 200) lines.resize((lines.size() + 1) / 2);
  return lines;
}

/// Whether a cell is the wreck of two, as "3,-1.5" is when "2024 week 3,-1.5" is split at its blanks.
bool straddles_separator(std::string_view cell) {
  const std::size_t mark = cell.find_last_of(",;");
  return mark != std::string_view::npos && is_number(cell.substr(mark + 1)) && kind_of(cell) == Kind::text;
}

/// The right separator leaves every digit inside a number or a date. A wrong one leaves cells such as "5;1".
double separator_score(const Cells& lines, char separator) {
  double score = 0;
  std::size_t divided = 0;
  Cells cells;
  for (const std::string_view line : lines) {
    split_cells(line, separator, max_columns, cells);
    if (separator == ' ' && std::any_of(cells.begin(), cells.end(), straddles_separator)) continue;
    divided += cells.size() > (contains(line, " -> ") ? 2 : 1) ? 1 : 0;
    double understood = 0;
    double remarked = 0;
    for (const std::string_view cell : cells) {
      // In "0,5 125,3" the commas do not set off the number "5 125".
      const bool spaced = separator == ',' && contains(cell, " ") && is_number(cell);
      if (!spaced && is_value(kind_of(cell))) {
        understood += count_digits(cell);
      } else if (separator != ',' && separator != ' ' && !cell.empty() && is_letter(cell[0])) {
        remarked += count_digits(cell);  // A remark such as "run 12" says nothing against a tab or a semicolon.
      }
    }
    if (understood > 0) score += understood / (count_digits(line) - remarked);
  }
  return separator == ' ' || 2 * divided >= lines.size() ? score : 0;
}

/// Whether tabs only line the columns up: their number varies from row to row, while that of the values does not.
bool tabs_are_padding(const Preview& preview) {
  std::set<std::size_t> widths;
  std::set<std::size_t> counts;
  Cells cells;
  for (const Line& line : preview) {
    split_cells(line.text, '\t', max_columns, cells);
    const std::size_t width = cells.size();
    if (cells.back().empty()) continue;
    std::erase(cells, std::string_view());
    if (!std::all_of(cells.begin(), cells.end(), is_number)) continue;
    widths.insert(width);
    counts.insert(cells.size());
  }
  return widths.size() > 1 && counts.size() == 1;
}

/// Whether rows such as `1,5` are one number, and not two.
bool is_one_column(const Preview& preview, const ReadOptions& options) {
  Pattern zeros(R"( ^-0, | ,0\d )");  // Nobody writes whole numbers so.
  std::size_t numbers = 0, pairs = 0;
  bool padded = false, long_tails = false;
  std::vector<double> firsts;
  std::string_view heading, example;
  for (const Line& line : preview) {
    std::string_view text = strip(line.text);
    if (const std::size_t arrow = text.find(" -> "); arrow != std::string_view::npos) text.remove_prefix(arrow + 4);
    const std::string_view first = text.substr(0, text.find(','));
    const bool number = is_number(text);
    numbers += number ? 1 : 0;
    if (numbers == 0 && !is_comment(text)) heading = text;
    if (first != text && !number && kind_of(first) != Kind::text) ++pairs;
    if (first == text || !number) continue;
    example = text;
    firsts.push_back(parse_number(first, Decimal::point).value_or(0));
    long_tails = long_tails || text.size() > first.size() + 2;
    padded = padded || zeros.find(text);
  }
  if (firsts.empty() || 20 * pairs > numbers) return false;
  if (!options.decimal.empty()) return options.decimal == "comma" || (padded && !contains(heading, ","));
  if (firsts.size() > 2 && evenness(firsts) > 0.8) return false;
  if (!padded && (pairs > 0 || contains(heading, ",") || options.column == "2")) return false;
  // Longer decimals would sooner or later start with a zero, so above those a lone heading may be a board's greeting.
  if (padded || numbers - firsts.size() > std::max<std::size_t>(2, numbers / 20) || (!heading.empty() && !long_tails))
    return true;
  refuse("{} could be one number or two columns. Pass --decimal comma for one, or --decimal point for two",
         excerpt(example));
}

/// What a column's numbers say of its decimal mark.
struct MarkVotes {
  long lead = 0;          ///< Of numbers such as 0.5 and 1,234.5 over those such as 0,5 and 1.234,5.
  bool hundreds = false;  ///< Such as 987, which would be next to 1.002 only if that were 1002.
  std::string_view open;  ///< Such as 1.234, which is also a thousand and more.

  void add(std::string_view cell) {
    if (const auto parts = is_number(cell) ? std::nullopt : parse_labelled(cell)) cell = parts->number;
    const auto as_point = parse_number(cell, Decimal::point), as_comma = parse_number(cell, Decimal::comma);
    lead += (as_point ? 1 : 0) - (as_comma ? 1 : 0);
    if (as_point && as_comma && as_point != as_comma) open = cell;
    hundreds =
        hundreds || (as_point && as_point == as_comma && std::abs(*as_point) >= 100 && std::abs(*as_point) < 1000);
  }
};

}  // namespace

char choose_separator(const Preview& preview, const ReadOptions& options) {
  const Cells lines = data_lines(preview);
  char best = ' ';
  double best_score = 0;
  // An earlier separator wins a near tie. Blanks come last since they also pad cells and stand inside dates.
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    const double score = separator_score(lines, separator);
    if (score <= 1.1 * best_score) continue;
    best = separator;
    best_score = score;
  }
  if (best == '\t' && tabs_are_padding(preview)) return ' ';
  return best == ',' && is_one_column(preview, options) ? ' ' : best;
}

void choose_decimal_marks(Layout& layout, const ReadOptions& options) {
  std::vector<MarkVotes> votes(layout.columns.size());
  long table_lead = 0;
  for (std::size_t i = 0; i < votes.size(); ++i) {
    for (std::size_t row = layout.first_row; row < layout.rows.size(); ++row)
      votes[i].add(cell_at(layout.rows[row], i));
    table_lead += votes[i].lead;
  }
  for (std::size_t i = 0; i < votes.size(); ++i) {
    const MarkVotes& own = votes[i];
    long lead = own.lead != 0 ? own.lead : table_lead;
    if (!options.decimal.empty()) lead = options.decimal == "comma" ? -1 : 1;
    if (lead == 0 && !own.open.empty()) {
      lead = contains(own.open, ",") ? -1 : 1;
      // Those who separate cells with semicolons do so because their comma marks decimals.
      if (layout.separator == ';' ? own.hundreds : lead < 0) {
        refuse("{} in {} could have a decimal mark or a thousands mark. Pass --decimal point or --decimal comma",
               excerpt(own.open), layout.describe(i));
      }
    }
    layout.columns[i].decimal = lead > 0 ? Decimal::point : lead < 0 ? Decimal::comma : Decimal::unknown;
  }
}

}  // namespace fftbook::signals
