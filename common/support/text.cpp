#include "support/text.hpp"

#include <cstdint>

namespace fftbook {

Strings split(std::string_view text, char separator) {
  Strings parts;
  for (std::size_t start = 0;;) {
    const std::size_t end = text.find(separator, start);
    parts.emplace_back(text.substr(start, end - start));
    if (end == std::string_view::npos) return parts;
    start = end + 1;
  }
}

Strings split_lines(std::string_view text) {
  Strings lines = split(text, '\n');
  if (lines.back().empty()) lines.pop_back();
  for (std::string& line : lines) {
    if (line.ends_with('\r')) line.pop_back();
  }
  return lines;
}

std::string join(const Strings& parts, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) text.append(i == 0 ? "" : separator).append(parts[i]);
  return text;
}

std::string trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return "";
  return std::string(text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1));
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

std::string indent(std::string_view text, std::string_view prefix) {
  std::string indented;
  for (const std::string& line : split_lines(text)) indented.append(line.empty() ? "" : prefix).append(line) += '\n';
  return indented;
}

std::string wrap(std::string_view text, std::size_t width) {
  Strings wrapped;
  for (const std::string& line : split_lines(text)) {
    wrapped.emplace_back();
    for (const std::string& word : line.starts_with(' ') ? Strings{line} : split(line, ' ')) {
      if (!wrapped.back().empty() && display_width(wrapped.back()) + 1 + display_width(word) > width) {
        wrapped.emplace_back();
      }
      wrapped.back().append(wrapped.back().empty() ? "" : " ").append(word);
    }
  }
  return join(wrapped, "\n");
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  // Every byte starts a character, except those of the form 10xxxxxx.
  for (const char byte : text) width += (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U ? 1 : 0;
  return width;
}

std::string escape_markup(std::string_view text) {
  std::string escaped = replace_all(std::string(text), "&", "&amp;");
  escaped = replace_all(escaped, "<", "&lt;");
  escaped = replace_all(escaped, ">", "&gt;");
  return replace_all(escaped, "\"", "&quot;");
}

std::string fingerprint(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char letter : text) hash = (hash ^ letter) * 0x100000001b3;
  std::string digits;
  for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[(hash >> shift) % 16];
  return digits;
}

}  // namespace fftbook
