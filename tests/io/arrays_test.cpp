// .npy files and raw binary.
#include <bit>
#include <cmath>
#include <cstdint>

#include "support.hpp"

namespace fftbook::testing {
namespace {

using Values = std::vector<double>;

template <class T>
std::string packed(const Values& values, bool big_endian = false) {
  std::string bytes;
  for (const double value : values) {
    const auto typed = static_cast<T>(value);
    std::string one(reinterpret_cast<const char*>(&typed), sizeof typed);
    if (big_endian != (std::endian::native == std::endian::big)) std::reverse(one.begin(), one.end());
    bytes += one;
  }
  return bytes;
}

template <class T>
void check_type(const std::string& code, const std::string& dtype, const Values& values) {
  CAPTURE(dtype);
  for (const bool big : {false, true}) {
    const std::string bytes = packed<T>(values, big);
    CHECK(read_bytes(npy_file((big ? ">" : "<") + code, "3,", bytes)).samples == values);
    CHECK(read_bytes(bytes, {.dtype = dtype + (big ? "be" : "")}).samples == values);
  }
}

}  // namespace

TEST_CASE("every sample type, in either byte order") {
  check_type<std::int8_t>("i1", "int8", {-128, 5, 127});
  check_type<std::int16_t>("i2", "int16", {-32768, 258, 32767});
  check_type<std::int32_t>("i4", "int32", {-2e9, 258, 7});
  check_type<std::int64_t>("i8", "int64", {-9e18, 258, 7});
  check_type<std::uint8_t>("u1", "uint8", {255, 0, 7});
  check_type<std::uint16_t>("u2", "uint16", {65535, 258, 7});
  check_type<std::uint32_t>("u4", "uint32", {4e9, 258, 7});
  check_type<std::uint64_t>("u8", "uint64", {1.8e19, 258, 7});
  check_type<float>("f4", "float32", {-1.5, 0.25, 1e6});
  check_type<double>("f8", "float64", {-0.1, 1e-300, 1e6});
  CHECK(read_bytes(npy_file("<f2", "3,", packed<std::uint16_t>({0x3C00, 0xC100, 1}))).samples ==
        Values{1, -2.5, std::ldexp(1, -24)});
  CHECK(read_bytes(npy_file("|b1", "3,", packed<std::uint8_t>({1, 0, 1}))).samples == Values{1, 0, 1});
  CHECK(read_bytes("\xFF\xFF\xFF\x01\x02\x03", {.dtype = "int24le"}).samples == Values{-1, 0x030201});
}

TEST_CASE("samples run along the longer axis, in either memory order") {
  const std::string interleaved = packed<double>({3, 30, 1, 10, 4, 40, 2, 20});
  const std::string blocked = packed<double>({3, 1, 4, 2, 30, 10, 40, 20});
  for (const std::string& file :
       {npy_file("<f8", "4, 2", interleaved), npy_file("<f8", "4, 2", blocked, true), npy_file("<f8", "2, 4", blocked),
        npy_file("<f8", "2, 4", interleaved, true), npy_file("<f8", "1, 4L, 2L", interleaved)}) {
    CHECK(read_bytes(file).samples == Values{3, 1, 4, 2});
    CHECK(read_bytes(file, {.column = "2"}).samples == Values{30, 10, 40, 20});
    CHECK(read_standard_input(file, {.channel = 2}).samples == Values{30, 10, 40, 20});
    CHECK(refusal(file, {.channel = 3}) == Mentions{"it has 2"});
  }
}

TEST_CASE("an array's rising first column is its time") {
  const std::string file = npy_file("<f8", "4, 2", packed<double>({0, 3, 0.25, 1, 0.5, 4, 0.75, 2}));
  CHECK(read_bytes(file).samples == Values{3, 1, 4, 2});
  CHECK(read_bytes(file).sample_rate == 4);
  CHECK(read_bytes(file, {.time_column = "1", .time_unit = "ms"}).sample_rate == 4000);
  CHECK(read_bytes(file, {.time_column = "none"}).samples == Values{0, 0.25, 0.5, 0.75});
}

TEST_CASE("NaN in an array is a missing value") {
  Values values(40);
  for (int n = 0; n < 40; ++n) values[n] = std::sin(2.5 * n);
  values[10] = std::nan("");
  CHECK(read_bytes(packed<float>(values), {.dtype = "float32"}).samples[10] ==
        doctest::Approx(std::sin(25.0)).epsilon(1e-3));
  CHECK(refusal(packed<float>(Values(40, std::nan(""))), {.dtype = "float32"}) == Mentions{"40 of 40 values"});
}

TEST_CASE("complex samples come in pairs, for a caller that can use them") {
  const Values pairs{1, -2, 3, -4, 5, -6};
  for (const Recording& recording :
       {read_bytes(packed<float>(pairs), {.dtype = "complex64", .allow_complex = true}),
        read_bytes(packed<double>(pairs), {.dtype = "complex128", .allow_complex = true}),
        read_bytes(packed<std::int16_t>(pairs), {.dtype = "cint16", .allow_complex = true}),
        read_bytes(npy_file("<c8", "3,", packed<float>(pairs)), {.allow_complex = true})}) {
    CHECK(recording.samples == Values{1, 3, 5});
    CHECK(recording.imaginary == Values{-2, -4, -6});
  }
  CHECK(refusal(packed<float>(pairs), {.dtype = "complex64"}) == Mentions{"--dtype must"});
}

TEST_CASE("a silent first column is not the signal") {
  CHECK(refusal(npy_file("<f8", "3, 2", packed<double>({0, 1, 0, 5, 0, 2}))) == Mentions{"column 1 of 2 is constant"});
}

TEST_CASE("damaged and unsuitable arrays") {
  const std::string data = packed<double>(waves(8));
  const std::string file = npy_file("<f8", "8,", data);
  for (std::size_t size = 6; size < file.size(); ++size) CHECK(refusal(file.substr(0, size)) == Mentions{"cut short"});
  CHECK(message_of([&] { read_standard_input(file.substr(0, 150)); }) == Mentions{"promises 8 values, and 2 follow"});
  CHECK(refusal(npy_file("<f8", "4294967296, 4294967296", data)) == Mentions{"cut short"});
  CHECK(refusal(npy_file("<f8", "-8,", data)) == Mentions{"damaged shape"});
  CHECK(refusal(npy_file("<f8", "0,", "")) == Mentions{"empty"});
  CHECK(refusal(npy_file("<f8", "2, 2, 2", data)) == Mentions{"3 dimensions"});
  CHECK(refusal(npy_file("<c16", "4,", data)) == Mentions{"complex"});
  CHECK(refusal(npy_file("|O", "8,", data)) == Mentions{"astype(float)"});
  CHECK(refusal(file, {.dtype = "float64"}) == Mentions{"Leave out --dtype"});
  CHECK(refusal(data + "x", {.dtype = "float64"}) == Mentions{"65 bytes are not a whole number"});
}

TEST_CASE("the limit on samples is checked before any are read") {
  const std::string promise = npy_file("<f8", fmt::format("{},", max_samples + 1), "");
  CHECK(message_of([&] { read_standard_input(promise); }) == Mentions{"limit of 134217728 samples"});
  const TemporaryFile sparse;
  std::filesystem::resize_file(sparse.path(), max_samples + 1);
  CHECK(message_of([&] { read_recording(sparse.path(), {.dtype = "int8"}); }) ==
        Mentions{"limit of 134217728 samples"});
}

}  // namespace fftbook::testing
