// Input that cannot be a recording gets a message with the cause and the way out.
#include <cmath>

#include "io/tables/lines.hpp"
#include "support.hpp"

namespace fftbook::testing {

TEST_CASE("an error names the file") {
  const TemporaryFile empty;
  CHECK(message_of([&] { read_recording(empty.path()); }) == empty.path() + ": it is empty");
  CHECK(message_of([&] { read_recording(empty.path() + ".csv"); }) == Mentions{".csv: cannot be opened: No such file"});
  CHECK(message_of([] { read_recording(SAMPLES_DIR); }) == Mentions{"Is a directory"});
  CHECK(message_of([] { read_standard_input(""); }) == "standard input: it is empty");
}

TEST_CASE("text with no signal in it") {
  CHECK(refusal("\n \r\n,,\n") == Mentions{"empty"});
  CHECK(refusal("time,value\n") == Mentions{"no table of numbers"});
  CHECK(refusal("Dear all,\nthe lab is in room 12 today.\nBring a laptop.\n") == Mentions{"no table of numbers"});
  CHECK(refusal("value\n1.5\n") == Mentions{"at least 2"});
  CHECK(refusal("nan\nnan\nnan\n") == Mentions{"no table of numbers"});
  CHECK(refusal("t (s),x\n0,nan\n1,nan\n2,nan\n") == Mentions{"no column is mostly numbers"});
  CHECK(refusal(table("", 90, [](int n) { return n % 3 == 0 ? "1.5" : "NaN"; })) == Mentions{"missing or not numbers"});
  CHECK(refusal(table("", 90, [](int n) { return n < 80 ? "NaN" : "1.5"; })) == Mentions{"80 of 90 values"});
  CHECK(refusal("1\n1e300\n2\n") == Mentions{"too large"});
}

TEST_CASE("text that would be misread") {
  const auto ranging = [](const char* form) {
    return table("", 40, [&](int n) { return fmt::format(fmt::runtime(form), n, wave(n), n < 30 ? "V" : "mV"); });
  };
  CHECK(refusal(ranging("{},{},{}")) == Mentions{"from V to mV at line 31"});
  CHECK(read_bytes(ranging("{},{} {}")).samples.at(30) == doctest::Approx(wave(30) / 1000));
  CHECK(refusal(replace_all(ranging("{},{} {}"), "mV", "A") + "40,1 V\n") == Mentions{"line 31 has"});
  const auto labelled = [](int n) { return fmt::format("{}: {}", "XYZ"[n % 3], wave(n)); };
  CHECK(refusal(table("", 90, labelled)) == Mentions{"not numbers; line"});
  const auto three = [](int n) { return fmt::format("{} {} {}", wave(3 * n), wave(3 * n + 1), wave(3 * n + 2)); };
  CHECK(refusal(table("NPTS= 90, DT= .0050 SEC\n", 30, three)) == Mentions{"run on from row to row"});
  CHECK(refusal("Sample Rate: 8000 Hz. Sample values on dB scale.\n-3.5\n-6.0\n-1.5\n") == Mentions{"linear scale"});
  CHECK(refusal("Left and right channels on alternate lines.\n0.5\n0.25\n0.75\n") == Mentions{"channels alternate"});
}

TEST_CASE("formats that are not read") {
  std::string floats;
  for (int n = 0; n < 500; ++n) {
    const auto value = static_cast<float>(std::sin(n));
    floats.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  CHECK(refusal(floats) == Mentions{"--dtype"});
  CHECK(refusal(std::string(1000, '\0')) == Mentions{"binary"});
  CHECK(refusal("PK\x03\x04 and so on") == Mentions{"Save the sheet as CSV"});
  CHECK(refusal(std::string(4, '\0') + "ftypM4A ") == Mentions{"ffmpeg"});
  for (const char* json : {"{\"x\": [1, 2, 3]}", "{\n \"x\": [\n  1,\n  2\n ]\n}", "[{\"t\": 0}]", "[[0, 1], [1, 5]]",
                           "[\n [\n  0,\n  1\n ],\n [\n  1,\n  5\n ]\n]", "{\"v\": 1}\n{\"v\": 2}\n"}) {
    CHECK(refusal(json) == Mentions{"it is JSON"});
  }
  for (const char* markup :
       {"<?xml version=\"1.0\"?>\n<a>\n1\n2\n</a>", "<html>\n<td>\n1\n</td>", "<a>\n<b v=\"1\"/>"}) {
    CHECK(refusal(markup) == Mentions{"it is XML or HTML"});
  }
  CHECK(read_bytes("<open>,<close>\n1.5,2\n0.5,1\n").name == "<open>");
}

TEST_CASE("the limits of a table") {
  CHECK(refusal(std::string(signals::max_line_bytes + 1, '1')) == Mentions{"limit of 16 MiB"});
  std::string wide;
  for (int i = 0; i < 5000; ++i) wide += "1.5,";
  CHECK(refusal(table("", 20, [&](int) { return wide; })) == Mentions{"limit of 4096 columns"});
}

TEST_CASE("flags are checked") {
  const std::string text = "t,x\n0,1.5\n1,0.5\n2,2.5\n";
  for (const double rate : {0.0, -1.0, HUGE_VAL, std::nan("")})
    CHECK(refusal(text, {.rate = rate}) == Mentions{"--rate must"});
  CHECK(refusal(text, {.rate = 3e-308}) == Mentions{"no usable sample rate"});
  CHECK(refusal(text, {.time_unit = "fortnights"}) == Mentions{"--time-unit must"});
  CHECK(refusal(text, {.decimal = "dot"}) == Mentions{"--decimal must"});
  CHECK(refusal(text, {.date_order = "ydm"}) == Mentions{"--date-order must"});
  CHECK(refusal(text, {.dtype = "float"}) == Mentions{"--dtype must"});
  CHECK(refusal(text, {.channel = 1}) == Mentions{"Pass --column"});
  CHECK(refusal(text, {.column = "x", .time_column = "2"}) == Mentions{"both column 2"});
}

}  // namespace fftbook::testing
