#include "io/arrays/binary.hpp"

#include <bit>
#include <cmath>
#include <cstdint>

#include "io/refuse.hpp"
#include "io/series.hpp"
#include "io/tables/lines.hpp"
#include "io/tables/names.hpp"
#include "io/tables/pattern.hpp"

namespace fftbook::signals {
namespace {

std::uint64_t read_bits(std::string_view bytes, bool big_endian) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bits = bits << 8U | static_cast<unsigned char>(bytes[big_endian ? i : bytes.size() - 1 - i]);
  }
  return bits;
}

/// IEEE half precision: a sign, 5 bits of exponent and 10 of fraction.
double decode_half(std::uint64_t bits) {
  const auto exponent = static_cast<int>(bits >> 10U & 0x1FU);
  if (exponent == 0x1F) return no_value;
  const auto fraction = static_cast<double>(bits & 0x3FFU);
  const double size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  return (bits & 0x8000U) != 0 ? -size : size;
}

/// Of the header, a Python dictionary such as {'descr': '<f8', 'fortran_order': False, 'shape': (1000, 2), }.
std::string value_of(std::string_view header, std::string_view key, std::string_view form) {
  Pattern value(fmt::format(R"({} ['"] \s* \: \s* {})", key, form));
  if (!value.find(header)) refuse("its .npy header has a damaged {}", key);
  return std::string(value[1]);
}

SampleType parse_descr(const std::string& descr, bool allow_complex) {
  if (descr == "[") refuse("it is an array of records. Save one field: np.save(FILE, array['name'])");
  const std::string code = descr.substr(std::min(descr.size(), descr.find_first_not_of("<>|=")));
  if (allow_complex && is_among(code, "c8 c16")) return {'f', code == "c8" ? 4U : 8U, descr[0] == '>', 2};
  if (code.starts_with('c')) refuse("it is a complex array, and a recording is real. Save array.real");
  if (!is_among(code, "b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8")) {
    refuse("its type {} is not an integer or a float of up to 64 bits. Save array.astype(float)", excerpt(descr));
  }
  return {code[0] == 'b' ? 'u' : code[0], static_cast<std::size_t>(code[1] - '0'), descr[0] == '>'};
}

}  // namespace

double decode(std::string_view bytes, const SampleType& type) {
  const std::uint64_t bits = read_bits(bytes, type.big_endian);
  if (type.kind == 'u') return static_cast<double>(bits);
  // Shifting the sign bit to the top and back again copies it into the bits between.
  const std::size_t spare = 64 - 8 * type.bytes;
  if (type.kind == 'i') return static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare);
  if (type.bytes == 2) return decode_half(bits);
  return type.bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
}

SampleType parse_dtype(const std::string& dtype, bool allow_complex) {
  const std::string name =
      replace_all(replace_all(replace_all(fold_case(dtype), "double", "float64"), "complex64", "cfloat32"),
                  "complex128", "cfloat64");
  Pattern parts(R"( (c?) (?: (u?int) (8|16|24|32|64) | float (16|32|64) ) (le|be)? )");
  if (!parts.matches(name) || (!parts[1].empty() && !allow_complex)) {
    refuse(
        "--dtype must be int8, int16, int24, int32, int64, the same with uint, float16, float32 or float64{}, with be "
        "after it for big-endian; not {}",
        allow_complex ? ", or complex64, complex128, cint16 and the like" : "", excerpt(dtype));
  }
  return {name[parts[1].size()], std::stoul(std::string(parts[parts[2].empty() ? 4 : 3])) / 8, parts[5] == "be",
          1 + parts[1].size()};
}

NpyHeader read_npy_header(Source& source, bool allow_complex) {
  const auto take_whole = [&](std::size_t count) {
    const std::string_view bytes = source.take(count);
    if (bytes.size() < count) refuse("it is cut short inside its .npy header");
    return bytes;
  };
  const int version = static_cast<unsigned char>(take_whole(8)[6]);
  if (version < 1 || version > 3) refuse("it is version {} of .npy, and only 1 to 3 are known", version);
  const std::uint64_t size = read_bits(take_whole(version == 1 ? 2 : 4), false);
  if (size > 65535) refuse("its .npy header is damaged: it claims to be {} bytes long", size);
  const std::string header = clean_text(take_whole(size));

  NpyHeader array{parse_descr(value_of(header, "descr", R"(['"]? (\[|[^'"]*))"), allow_complex),
                  value_of(header, "fortran_order", "(True|False)") == "True"};
  auto claimed = static_cast<double>(array.type.bytes * array.type.parts);
  // Python 2 wrote 1000L.
  for (const std::string& digits :
       words_of(value_of(header, "shape", R"(\( ((?: \s* \d{1,20}+ L? \s* (?:,|(?=\))) )*) \s* \))"))) {
    claimed *= array.shape.emplace_back(std::stod(digits));
  }
  if (claimed == 0) refuse("its array is empty");
  if (source.remaining() && claimed > static_cast<double>(*source.remaining())) {
    refuse("it is cut short: its header promises {:.0f} bytes of data, and {} follow", claimed, *source.remaining());
  }
  return array;
}

}  // namespace fftbook::signals
