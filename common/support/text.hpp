/// @file
/// Small string helpers.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace fftbook {

using Strings = std::vector<std::string>;

/// The pieces between separators, empty ones included.
Strings split(std::string_view text, char separator);

/// The lines of `text`, without their LF or CRLF endings.
Strings split_lines(std::string_view text);

std::string join(const Strings& parts, std::string_view separator);
std::string trim(std::string_view text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);
bool contains(std::string_view text, std::string_view part);

/// `text` with `prefix` before each line that is not empty, and a line ending after every line.
std::string indent(std::string_view text, std::string_view prefix);

/// Breaks lines longer than `width` at spaces. Lines that begin with a space are tables or code, and stay whole.
std::string wrap(std::string_view text, std::size_t width);

/// The number of characters in UTF-8 text, which for our symbols is its width in a terminal.
std::size_t display_width(std::string_view text);

/// `text` as it may stand in HTML or SVG, in an element or an attribute.
std::string escape_markup(std::string_view text);

/// Sixteen hexadecimal digits of FNV-1a. They are stored, so unlike std::hash they are the same in every build.
std::string fingerprint(std::string_view text);

}  // namespace fftbook
