/// @file
/// Formats the readers' messages.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "core/error.hpp"

namespace fftbook::signals {

/// Throws an Error with a message formatted by {fmt}. read_recording() puts the file's name in front.
template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<const Arguments&...> message, const Arguments&... arguments) {
  throw Error(fmt::format(message, arguments...));
}

/// Text from the file, in quotes and short enough for a message.
inline std::string excerpt(std::string_view text) {
  const std::string start = fmt::format("{:.48}", text);
  return fmt::format("\"{}{}\"", start, start.size() < text.size() ? "..." : "");
}

/// "1 line", "2 lines".
inline std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace fftbook::signals
