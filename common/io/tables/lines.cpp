#include "io/tables/lines.hpp"

#include <unicode/unistr.h>

#include <algorithm>
#include <utility>

#include "io/refuse.hpp"
#include "io/tables/pattern.hpp"

namespace fftbook::signals {
namespace {

constexpr std::size_t chunk_bytes = 65536;

bool is_control(unsigned code) { return code < 0x20 && code != '\t' && code != '\n' && code != '\r'; }

/// Whether there is nothing to clean. With no branch in the loop, the compiler checks 16 bytes at a time.
bool is_plain(std::string_view line) {
  unsigned char unusual = 0;
  for (const unsigned char code : line)
    unusual |= static_cast<unsigned char>((code < 0x20 && code != '\t') || code >= 0x7F);
  return unusual == 0;
}

std::string printable(std::string_view utf8) {
  const icu::UnicodeString units = icu::UnicodeString::fromUTF8(utf8);
  const auto digit_at = [&](int32_t i) { return units[i] >= u'0' && units[i] <= u'9'; };
  icu::UnicodeString clean;
  for (int32_t i = 0; i < units.length(); ++i) {
    char16_t code = units[i];
    if (code == 0 || code == 0x1A || code == 0xFEFF) continue;  // Padding, DOS's end of file, a byte-order mark.
    // A no-break or thin space between digits marks thousands, and must not split the number.
    if (code == 0xA0 || code == 0x2009 || code == 0x202F) code = digit_at(i - 1) && digit_at(i + 1) ? u'\'' : u' ';
    if (code == '\n' || code == '\r') code = ' ';
    if (is_control(code) || (code >= 0x7F && code < 0xA0) || code >= 0xFFFE) code = '?';
    if (code == 0x2212 || code == 0x2013) code = '-';
    if (code == 0x2019) code = '\'';
    if (code == 0x3BC) code = 0xB5;                        // The Greek letter for the micro sign.
    if (code >= 0xFF01 && code <= 0xFF5E) code -= 0xFEE0;  // Full-width ASCII.
    clean += code;
  }
  std::string text;
  return clean.toUTF8String(text);
}

}  // namespace

bool is_text(std::string_view head) {
  std::string text = decode_text(head);
  // A logger that loses power leaves zeros after its last line.
  const std::size_t padding = text.find_last_not_of('\0') + 1;
  if (padding > 0 && text[padding - 1] == '\n') text.resize(padding);
  // One random byte in nine is a control character.
  return std::ranges::count_if(text, [](unsigned char code) { return is_control(code); }) <= 1 + std::ssize(head) / 25;
}

std::string clean_text(std::string_view bytes) { return printable(decode_text(bytes)); }

bool LineReader::refill() {
  const std::string_view bytes = source_.take(chunk_bytes);
  text_.erase(0, start_);
  start_ = 0;
  std::string piece = decoder_.decode(bytes, bytes.size() < chunk_bytes);
  if (previous_ == '\r' || contains(piece, "\r")) {
    std::erase_if(piece, [&](char c) { return std::exchange(previous_, c) == '\r' && c == '\n'; });
    std::ranges::replace(piece, '\r', '\n');
  }
  text_ += piece;
  return !bytes.empty();
}

std::size_t LineReader::end_of_line(std::size_t from) {
  do {
    from = std::min(text_.find('\n', start_ + from), text_.size()) - start_;
    if (from > max_line_bytes) refuse("line {} is longer than the limit of {} MiB", number_, max_line_bytes >> 20U);
  } while (start_ + from == text_.size() && refill());
  return from;
}

std::optional<std::string_view> LineReader::next() {
  number_ += 1 + std::exchange(breaks_inside_, 0);
  std::size_t end = end_of_line(0);
  if (start_ == text_.size()) return std::nullopt;

  const auto rest = [&](std::size_t size) { return std::string_view(text_).substr(start_, size); };
  // A spreadsheet saves a heading of two lines as one quoted cell. A stray quote must not swallow the rows below it, so
  // the cell has to open after a separator and to close soon, before another.
  while (contains(rest(end), "\"") && end < chunk_bytes && std::ranges::count(rest(end), '"') % 2 == 1) {
    if (text_.size() < start_ + end + 400) refill();
    const std::size_t open = rest(end).rfind('"');
    Pattern cell(R"( ^ " [^"]* [^",;\t\n] " (?= [,;\t\n] | $ ) )");
    if ((open > 0 && !contains(",;\t", rest(open).substr(open - 1))) || !cell.find(rest(end + 400).substr(open))) break;
    breaks_inside_ += std::ranges::count(cell[0], '\n');
    end = end_of_line(open + cell[0].size());
  }
  const std::string_view line = rest(end);
  start_ = std::min(text_.size(), start_ + end + 1);
  return is_plain(line) ? line : cleaned_ = printable(line);
}

}  // namespace fftbook::signals
