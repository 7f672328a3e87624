// Bytes to text.
#include "support/encoding.hpp"
#include "support.hpp"

namespace fftbook::testing {
namespace {

std::string bytes_of(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    const auto high = static_cast<char>(unit >> 8U), low = static_cast<char>(unit);
    bytes += big_endian ? std::string{high, low} : std::string{low, high};
  }
  return bytes;
}

}  // namespace

TEST_CASE("short texts, numbers and source code are decoded") {
  for (const std::string text : {"", "1", "12", "1,5\n2,5\n", "+/v8", "é", "t;µV\n1;2\n", "int n;  // 2π − 1 😀\n"}) {
    CHECK(decode_text(text) == text);
    CHECK(decode_text("\xEF\xBB\xBF" + text) == text);
  }
  CHECK(decode_text("Ren\xE9") == "René");
  CHECK(decode_text("1 \xB0"
                    "C\n2 \x80\n") == "1 °C\n2 €\n");
  CHECK(decode_text("// M\xFCller\x92s\nint main() {}\n") == "// Müller’s\nint main() {}\n");
  for (const bool big_endian : {false, true}) {
    CHECK(decode_text(bytes_of(u"1\n2\n", big_endian)) == "1\n2\n");
    CHECK(decode_text(bytes_of(u"\uFEFF时间,😀", big_endian)) == "时间,😀");
    CHECK(decode_text(bytes_of(u"#include <vector>\r\n// 2π\r\n", big_endian)) == "#include <vector>\r\n// 2π\r\n");
  }
}

TEST_CASE("the one character beyond ASCII may come late, or be cut between two pieces") {
  const std::string digits(200000, '7');
  CHECK(decode_text(digits + "\xB5V\n") == digits + "µV\n");
  CHECK(decode_text(digits + "µV\n") == digits + "µV\n");
  const std::string text = digits.substr(0, 100) + "−1\n";
  for (std::size_t cut = 99; cut < text.size(); ++cut) {
    TextDecoder decoder;
    const std::string first = decoder.decode(text.substr(0, cut), false);
    CHECK(first + decoder.decode(text.substr(cut), true) == text);
  }
  const std::string column = table("", 20000, [](int n) { return fmt::format("{}", wave(n)); });
  CHECK(read_bytes(column + "−1.5\n").samples.back() == -1.5);
  CHECK(read_bytes(column + "\x96"
                            "1.5\n")
            .samples.back() == -1.5);
}

}  // namespace fftbook::testing
