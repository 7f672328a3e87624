/// @file
/// Lines of clean UTF-8 from text in UTF-8, UTF-16 or Windows-1252, with any line endings.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "io/source.hpp"
#include "support/encoding.hpp"

namespace fftbook::signals {

inline constexpr std::size_t max_line_bytes = std::size_t{1} << 24;

/// Whether a file that begins with `head` is text. A little noise is allowed, as a serial port makes at start-up.
bool is_text(std::string_view head);

/// `bytes` as valid UTF-8 that is safe to print: no control characters but tabs, and ASCII in place of its look-alikes,
/// such as the typographic minus.
std::string clean_text(std::string_view bytes);

class LineReader {
 public:
  explicit LineReader(Source& source) : source_(source) {}

  /// The next line, through clean_text(). A quoted cell with line breaks stays in one line. The view lasts until the
  /// next call.
  std::optional<std::string_view> next();

  /// Of the line that next() last gave, counting from 1.
  [[nodiscard]] std::size_t number() const { return number_; }

 private:
  bool refill();
  std::size_t end_of_line(std::size_t from);

  Source& source_;
  TextDecoder decoder_;
  std::string text_;  ///< With LF for every line ending.
  char previous_ = 0;
  std::size_t start_ = 0;  ///< Of the next line in `text_`. The functions above measure from here.
  std::string cleaned_;
  std::size_t number_ = 0;
  std::size_t breaks_inside_ = 0;
};

}  // namespace fftbook::signals
