/// @file
/// Turns the bytes of a file that someone saved into text, and folds the case of text.
#pragma once

#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace fftbook {

/// `bytes`, which are UTF-8, UTF-16 or Windows-1252, as UTF-8 with no byte-order mark. ICU tells which they are.
std::string decode_text(std::string_view bytes);

/// The same for a file that is too large to hold. The first piece that is more than ASCII decides the encoding.
class TextDecoder {
 public:
  /// The text of the next piece, which may end inside a character unless it is the `last`.
  std::string decode(std::string_view piece, bool last);

 private:
  std::shared_ptr<UConverter> converter_;
};

/// UTF-8 `text` with its case folded, for comparisons that ignore case. ASCII letters become lower case.
std::string fold_case(const std::string& text);

}  // namespace fftbook
