#include "core/encoding.hpp"

#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <span>

namespace fftbook {

std::string decode_text(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  const auto size = static_cast<int32_t>(bytes.size());
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), bytes.data(), size, &status);
  int32_t count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);

  // ICU tells one 8-bit encoding from another by the words of a language, which code and numbers do not have.
  const char* encoding = "windows-1252";
  for (const UCharsetMatch* match : std::span(matches, count)) {
    if (!std::string_view(ucsdet_getName(match, &status)).starts_with("UTF-")) continue;
    encoding = ucsdet_getName(match, &status);
    break;
  }
  const icu::UnicodeString characters(bytes.data(), size, encoding);
  std::string text;
  return characters.tempSubString(characters.startsWith(u'\uFEFF') != 0 ? 1 : 0).toUTF8String(text);
}

}  // namespace fftbook
