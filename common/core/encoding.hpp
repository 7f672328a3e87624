/// @file
/// Turns the bytes of a file that someone saved into text.
#pragma once

#include <string>
#include <string_view>

namespace fftbook {

/// `bytes`, which are UTF-8, UTF-16 or Windows-1252, as UTF-8 with no byte-order mark. ICU tells which they are.
std::string decode_text(std::string_view bytes);

}  // namespace fftbook
