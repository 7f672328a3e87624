/// @file
/// Works out the form of a text table from its first lines: the separator, where the data starts, what each column
/// holds and what it is called. No instrument is known by name.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/series.hpp"
#include "io/tables/cells.hpp"
#include "support/text.hpp"

namespace fftbook::signals {

inline constexpr std::size_t max_columns = 4096;

struct Line {
  std::size_t number;
  std::string text;
};

/// The first lines of a file, without the blank ones.
using Preview = std::vector<Line>;

/// The values are letters so that the kinds in a row spell a string, by which rows can be compared.
enum class Kind : char { empty = '-', text = 't', number = 'n', labelled = 'l', date = 'd', clock = 'c' };

Kind kind_of(std::string_view cell);

inline bool is_value(Kind kind) { return kind != Kind::empty && kind != Kind::text; }

/// The cell at `index`, or an empty one if the row is short.
inline std::string_view cell_at(const Cells& row, std::size_t index) {
  return index < row.size() ? row[index] : std::string_view();
}

struct Column {
  Kind kind = Kind::empty;
  Decimal decimal = Decimal::unknown;
  std::string label;  ///< What stands before each number, as `x` does in `x: 1.5 V`.
  std::string unit;   ///< What stands after it.
  std::string name;   ///< From the headings, with its unit in brackets. It may be empty.
  Strings headings;   ///< The cells above it, the nearest first.

  [[nodiscard]] bool is_numeric() const { return kind == Kind::number || kind == Kind::labelled; }

  /// The number in the column's own unit. A meter that changes range writes 999 mV and then 1.0 V.
  [[nodiscard]] std::optional<double> read(std::string_view cell) const;
};

struct Layout {
  char separator = ' ';
  std::vector<Cells> rows;    ///< One for each line of the preview, into which they point. Comments have no cells.
  std::size_t first_row = 0;  ///< Of the data.
  std::vector<Column> columns;
  bool lacks_headings = false;  ///< There are fewer than columns, and they were matched from the left.

  /// For messages: `column 2 ("CH1 (Volt)")`.
  [[nodiscard]] std::string describe(std::size_t column) const;

  /// For a message that asks which column is meant: each with its number, name and first values.
  [[nodiscard]] std::string list_columns() const;

  /// The column that `flag` gives by number, or by name.
  [[nodiscard]] std::size_t find_column(std::string_view flag, const std::string& wanted) const;
};

/// A tab, a semicolon, a bar or a comma; or a space for runs of blanks, and for a table of one column.
/// @throws Error if rows such as `1,5` could be one number or two.
char choose_separator(const Preview& preview, const ReadOptions& options);

Layout find_layout(const Preview& preview, char separator, const ReadOptions& options);

/// Fills in the names and headings of the columns.
void read_headings(Layout& layout, const Preview& preview, const ReadOptions& options);

/// Sets each column's decimal mark from its own numbers or, if they do not tell, from the other columns'.
void choose_decimal_marks(Layout& layout, const ReadOptions& options);

/// Sets the stated rate and length from the settings that an instrument writes above or beside its data:
/// "Sample Rate: 44100 Hz", "Sample Interval,4e-6", "Record Length,2500", ...
void read_metadata(const Preview& preview, const Layout& layout, Series& series);

}  // namespace fftbook::signals
