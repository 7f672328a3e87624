/// @file
/// Splits a line into cells, and reads the numbers in them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fftbook::signals {

using Cells = std::vector<std::string_view>;

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_blank(char c) { return c == ' ' || c == '\t'; }

/// Counts every character beyond ASCII as a letter.
inline bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || static_cast<unsigned char>(c) >= 0x80;
}

std::string_view strip(std::string_view text);

/// Whether the line starts with `#`, `%` or `//`. A spreadsheet's `#N/A` is no comment.
bool is_comment(std::string_view line);

/// Replaces `cells` by the first `limit` cells of `line`, without their quotes and padding. A `separator` of ' ' stands
/// for any run of spaces and tabs.
void split_cells(std::string_view line, char separator, std::size_t limit, Cells& cells);

/// Inside a quoted cell, two quotes stand for one.
std::string unescaped(std::string_view cell);

/// With `unknown`, only numbers such as 1234.5 are read, and no guess is made at 1,234.
enum class Decimal { unknown, point, comma };

/// A finite number that fills the cell. Its thousands may be grouped, as in 1,234.5 or 1.234,5 or 1'234.5, and
/// (1.5) and 1.5- are negative.
std::optional<double> parse_number(std::string_view cell, Decimal decimal);

/// Whether the cell is a number with one decimal mark or the other.
bool is_number(std::string_view cell);

/// Whether the cell says that there is no value: it is empty, or NaN, N/A, infinity, a spreadsheet's error, ...
bool is_missing(std::string_view cell);

/// The text around a number, as a microcontroller prints it: `x: 1.5 V`.
struct Labelled {
  std::string_view label;
  std::string_view number;
  std::string_view unit;
};

std::optional<Labelled> parse_labelled(std::string_view cell);

}  // namespace fftbook::signals
