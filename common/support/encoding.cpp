#include "support/encoding.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <span>

#include "core/error.hpp"

namespace fftbook {
namespace {

/// With no branch in the loop, the compiler checks many bytes at a time.
bool is_ascii(std::string_view bytes) {
  unsigned char bits = 0;
  for (const unsigned char byte : bytes) bits |= byte;
  return bits < 0x80;
}

std::string detect_encoding(std::string bytes, bool whole) {
  UErrorCode status = U_ZERO_ERROR;
  // ICU overlooks a broken character at the very end, and so would take a last "é" for the start of one in UTF-8.
  if (whole) bytes += '\n';
  const auto size = static_cast<int32_t>(bytes.size());
  if (const char* marked = ucnv_detectUnicodeSignature(bytes.data(), size, nullptr, &status)) {
    // The signature of UTF-7 is ordinary text.
    if (!is_ascii(bytes.substr(0, 3))) return marked;
  }
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), bytes.data(), size, &status);
  int32_t count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  for (const UCharsetMatch* match : std::span(matches, count)) {
    const std::string_view name = ucsdet_getName(match, &status);
    // Any bytes at all score 10 as UTF-16, and 10 more for each that follows a zero.
    if (name == "UTF-8" || (name.starts_with("UTF-16") && ucsdet_getConfidence(match, &status) >= 40)) {
      return std::string(name);
    }
  }
  // ICU tells one 8-bit encoding from another by the words of a language, which code and numbers do not have.
  return "windows-1252";
}

}  // namespace

std::string TextDecoder::decode(std::string_view piece, bool last) {
  UErrorCode status = U_ZERO_ERROR;
  const bool first = !converter_;
  if (first) {
    const bool ascii = is_ascii(piece);
    if (ascii && piece.find('\0') == std::string_view::npos) return std::string(piece);
    const std::string encoding = detect_encoding(std::string(piece), last);
    if (ascii && encoding == "UTF-8") return std::string(piece);
    converter_.reset(ucnv_open(encoding.c_str(), &status), ucnv_close);
  }
  // A byte gives at most one code unit, and the piece before may have left the start of a character.
  std::u16string units(piece.size() + 4, u'\0');
  char16_t* end = units.data();
  const char* next = piece.data();
  ucnv_toUnicode(converter_.get(), &end, end + units.size(), &next, next + piece.size(), nullptr,
                 static_cast<UBool>(last), &status);
  if (U_FAILURE(status) != 0) throw Error(std::string("the text cannot be decoded: ") + u_errorName(status));
  const char16_t* start = units.data() + (first && units[0] == u'\uFEFF' ? 1 : 0);
  std::string text;
  return icu::UnicodeString(start, static_cast<int32_t>(end - start)).toUTF8String(text);
}

std::string decode_text(std::string_view bytes) {
  if (bytes.size() >= std::size_t{1} << 29) throw Error("the text is too large to decode: the limit is 512 MiB");
  return TextDecoder().decode(bytes, true);
}

std::string fold_case(const std::string& text) {
  std::string folded;
  return icu::UnicodeString::fromUTF8(text).foldCase().toUTF8String(folded);
}

}  // namespace fftbook
