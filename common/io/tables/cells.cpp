#include "io/tables/cells.hpp"

#include <charconv>
#include <cmath>

#include "io/tables/pattern.hpp"
#include "support/text.hpp"

namespace fftbook::signals {
namespace {

/// The length of the cell that `line` starts with, where blanks separate cells. `x = 1.5` is one cell.
std::size_t word_length(std::string_view line) {
  std::size_t end = 0;
  while (true) {
    while (end < line.size() && !is_blank(line[end])) ++end;
    std::size_t next = end;
    while (next < line.size() && is_blank(line[next])) ++next;
    if (next == line.size() || !is_letter(line[0])) return end;
    if (line[end - 1] != ':' && line[end - 1] != '=' && line[next] != '=' && line[next] != ':') return end;
    end = next;
  }
}

/// Where the quote that `line` starts with is closed. Two quotes in a row stand for one.
std::size_t closing_quote(std::string_view line) {
  std::size_t at = line.find('"', 1);
  while (at < line.size() - 1 && line[at + 1] == '"') at = line.find('"', at + 2);
  return at;
}

/// Whether the whole row is in brackets, as Python prints it, or in quotes, as a spreadsheet that expected another
/// separator saves it.
bool is_wrapped(std::string_view line, char separator) {
  if (line.size() < 3) return false;
  const std::size_t last = line.size() - 1;
  if (line[0] == '(' && !contains(line, {&separator, 1})) return false;  // An accountant's negative number.
  if (line[0] == '[' || line[0] == '(') return line.find_first_of(")]") == last;
  return line[0] == '"' && separator != ' ' && line.find('"', 1) == last && !is_number(line.substr(1, last - 1));
}

std::string_view without_single_quotes(std::string_view cell) {
  return cell.size() > 1 && cell[0] == '\'' && cell.back() == '\'' ? strip(cell.substr(1, cell.size() - 2)) : cell;
}

std::optional<double> parse_plain(std::string_view text) {
  double value = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (failure != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

}  // namespace

std::string_view strip(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

bool is_comment(std::string_view line) {
  line = strip(line);
  if (line.starts_with('#')) return !is_missing(line.substr(0, line.find_first_of(",;\t ")));
  return line.starts_with('%') || line.starts_with("//");
}

void split_cells(std::string_view line, char separator, std::size_t limit, Cells& cells) {
  cells.clear();
  // Arduino's serial monitor puts "12:34:56.789 -> " before whatever the board prints.
  if (line.size() >= 16 && line[2] == ':' && line.substr(12, 4) == " -> ") {
    cells.push_back(line.substr(0, 12));
    line.remove_prefix(16);
  }
  if (is_wrapped(line, separator)) line = line.substr(1, line.size() - 2);
  while (cells.size() < limit) {
    while (!line.empty() && is_blank(line[0]) && !(line[0] == '\t' && separator == '\t')) line.remove_prefix(1);
    if (line.empty() && separator == ' ') return;
    const std::size_t close = line.starts_with('"') ? closing_quote(line) : std::string_view::npos;
    std::size_t end = 0;
    if (close != std::string_view::npos) {
      cells.push_back(strip(line.substr(1, close - 1)));
      end = separator == ' ' ? line.find_first_of(" \t", close) : line.find(separator, close);
    } else {
      end = separator == ' ' ? word_length(line) : line.find(separator);
      cells.push_back(without_single_quotes(strip(line.substr(0, end))));
    }
    if (end >= line.size()) return;
    line.remove_prefix(end + 1);
  }
}

std::string unescaped(std::string_view cell) { return replace_all(std::string(cell), "\"\"", "\""); }

std::optional<double> parse_number(std::string_view cell, Decimal decimal) {
  if (cell.size() > 1 && cell[0] == '+' && cell[1] != '-') cell.remove_prefix(1);
  if (const auto value = decimal == Decimal::comma ? std::nullopt : parse_plain(cell)) return value;
  if (cell.empty() || cell.size() > 64 || is_letter(cell[0])) return std::nullopt;
  std::string plain(cell);
  for (char& c : plain) c = decimal == Decimal::comma && (c == ',' || c == '.') ? static_cast<char>(',' + '.' - c) : c;
  if (const auto value = parse_plain(plain)) return value;
  if (plain.find_first_of("(,' D") == std::string::npos && !plain.ends_with('-')) return std::nullopt;
  // A spreadsheet's accounting formats write (1.5) or 1.5- for a negative number, and Fortran writes 1.5D+03.
  thread_local Pattern negated(R"( \( (\d|\d.*\d) \) | (\d|\d.*\d) - )");
  thread_local Pattern spelt(R"( -? [1-9]\d{0,2} (?:[,'\ ]\d{3})+ (?:\.\d*)? | -? \d* \. \d* (?-i:D) [+\-]?\d+ )");
  if (negated.matches(cell)) return parse_number("-" + std::string(negated[cell[0] == '(' ? 1 : 2]), decimal);
  if (!spelt.matches(plain) || (decimal == Decimal::unknown && contains(plain, ","))) return std::nullopt;
  std::erase_if(plain, [](char c) { return c == ',' || c == '\'' || c == ' '; });
  return parse_plain(replace_all(plain, "D", "e"));
}

bool is_number(std::string_view cell) {
  return parse_number(cell, Decimal::point) || parse_number(cell, Decimal::comma);
}

bool is_missing(std::string_view cell) {
  thread_local Pattern spellings(
      R"( [\-.?*]* | \# .{0,10} [!?] | [+\-]? (?: nan | na | \#?n/a | \#nv | null | none | nil | missing | inf(?:inity)? | ∞ | ovf ) )");
  return spellings.matches(cell);
}

std::optional<Labelled> parse_labelled(std::string_view cell) {
  thread_local Pattern parts(
      R"( (?: (\p{L} [^\:=,;\t]*) [\:=] )? \s* ([\d+\-.,e'\ ]*\d) \s* ([\p{L}%/\^2\x{80}-\x{FFFF}]{0,8} ;?) )");
  if (cell.size() > 200 || !parts.matches(cell) || !is_number(parts[2])) return std::nullopt;
  return Labelled{strip(parts[1]), parts[2], parts[3]};
}

}  // namespace fftbook::signals
