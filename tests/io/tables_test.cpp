// The forms that a text table comes in, and the choice of its columns.
#include "support.hpp"

namespace fftbook::testing {
namespace {

std::string plain_table(int count = 60) {
  return table("Time (ms),Level (µV),Other\n", count,
               [](int n) { return fmt::format("{:.1f},{:.2f},{}", 2.5 * n, wave(n), n % 3); });
}

/// For text whose only character beyond ASCII is µ.
std::string as_windows_1252(const std::string& text) { return replace_all(text, "µ", "\xB5"); }

std::string as_utf16(const std::string& text, bool big_endian) {
  std::string wide;
  for (const char byte : as_windows_1252(text)) wide += big_endian ? std::string{'\0', byte} : std::string{byte, '\0'};
  return wide;
}

std::string quote_all(const std::string& text) {
  const std::string quoted = replace_all(replace_all(text, ",", "\",\""), "\n", "\"\n\"");
  return "\"" + quoted.substr(0, quoted.size() - 1);
}

}  // namespace

TEST_CASE("every instrument's form gives the same samples and rate") {
  const std::vector<double> period{0.5, 1.25, 2, 1.25, 0.5, -0.25, -1, -0.25};
  std::vector<double> expected = period;
  expected.insert(expected.end(), period.begin(), period.end());
  REQUIRE(sample_paths().size() >= 20);
  for (const std::string& path : sample_paths()) {
    CAPTURE(path);
    const Recording recording = read_recording(path);
    CHECK(recording.samples == expected);
    CHECK(recording.sample_rate == doctest::Approx(500).epsilon(1e-9));
    CHECK(recording.unit == "Hz");
    CHECK(recording.warnings.size() == (contains(read_file(path), "Summe") ? 1 : 0));
  }
}

TEST_CASE("one table, saved in each way, gives the same recording") {
  // The longer table outruns both the preview and the read buffer.
  for (const int count : {60, 9000}) {
    const std::string plain = plain_table(count);
    const auto separated = [&](std::string_view by) { return replace_all(plain, ",", by); };
    const auto european = [&](std::string_view by) { return replace_all(separated(by), ".", ","); };
    const Strings forms{
        plain,
        separated(";"),
        separated("\t"),
        separated(" "),
        separated("   "),
        separated(", "),
        separated(",\t"),
        separated(" | "),
        european(";"),
        european("\t"),
        european(" "),
        quote_all(plain),
        replace_all(quote_all(plain), "\"", "'"),
        replace_all(quote_all(plain), ".", ","),
        replace_all(quote_all(plain), "\",\"", ","),
        replace_all(plain, "\n", "\r\n"),
        replace_all(plain, "\n", "\r"),
        replace_all(plain, "\n", "\r\r\n"),
        replace_all(plain, "\n", ",\n"),
        replace_all(plain, "\n", "\n,,\n"),
        replace_all(plain, "-", "−"),
        plain.substr(0, plain.size() - 1),
        plain + "\n\n,,\n",
        plain + std::string(512, '\0'),
        "\xEF\xBB\xBF" + plain,
        as_windows_1252(plain),
        as_utf16(plain, false),
        as_utf16(plain, true),
        "\xFF\xFE" + as_utf16(european("\t"), false),
        "\xFE\xFF" + as_utf16(plain, true),
        "sep=;\n" + european(";"),
        "Run 7, 2024,,\n,,\n" + plain,
        "# Exported 2024-01-31\n# by lab 3\n" + plain,
        "# " + plain,
        "Gain,2\nOffset,0.5\n" + plain,
        "Clock,Sensors,\n" + plain,
        replace_all(plain, "Time (ms),Level (µV),Other", "Time,Level,Other\nms,µV,-"),
        replace_all(plain, "Level (µV)", "\"Level\n(µV)\""),
        replace_all(plain, "\n10.0,", "\n# a remark\n10.0,"),
    };
    for (const std::string& form : forms) {
      CAPTURE(form.substr(0, 90));
      const Recording recording = read_bytes(form);
      CHECK(recording.samples == waves(count));
      CHECK(recording.sample_rate == 400);
      CHECK(recording.name == "Level (µV)");
      CHECK(warnings(recording) == "");
    }
  }
}

TEST_CASE("a table may come from standard input") {
  CHECK(read_standard_input(plain_table(9000)).samples == waves(9000));
}

TEST_CASE("a column is found by number or by name") {
  for (const char* column : {"2", "Level (µV)", "LEVEL (ΜV)", "level", "level_µv"}) {
    CAPTURE(column);
    CHECK(read_bytes(plain_table(), {.column = column}).samples == waves(60));
  }
  CHECK(read_bytes(plain_table(), {.column = "OTHER"}).samples[5] == 2);
  CHECK(notes(read_bytes(plain_table())) == Mentions{"column 2 \"Level (µV)\"; --column chooses 3 \"Other\""});
  CHECK(refusal(plain_table(), {.column = "volts"}) == Mentions{"column 3 \"Other\": \"0  1  2\""});
  CHECK(refusal(plain_table(), {.column = "4"}) == Mentions{"3 columns"});
  CHECK(refusal(plain_table(), {.column = "0"}) == Mentions{"counts from 1"});
  CHECK(refusal("Gyro x,Gyro y\n1.5,2\n0.5,1\n", {.column = "gyro"}) == Mentions{"fits 2 columns"});
  CHECK(read_bytes("Gyro x,Gyro y\n1.5,2\n0.5,1\n", {.column = "Y"}).samples == std::vector<double>{2, 1});
  CHECK(warnings(read_bytes(plain_table(), {.column = "1"})) == Mentions{"like a time"});
}

TEST_CASE("row numbers, constants and a rising temperature are neither signal nor time") {
  const Recording recording = read_bytes(table("No,Station,T (K),t (s),x\n", 40, [](int n) {
    return fmt::format("{},8729,{},{},{}", n + 1, 290 + n / 8.0, 2 * n, wave(n));
  }));
  CHECK(recording.samples == waves(40));
  CHECK(recording.sample_rate == 0.5);
}

TEST_CASE("a lone column has no rate, and says so") {
  const Recording recording = read_bytes(table("", 40, [](int n) { return fmt::format(" {:e}", wave(n)); }));
  CHECK(recording.samples == waves(40));
  CHECK(recording.unit == "cycles/sample");
  CHECK(notes(recording) == Mentions{"cycles per sample; pass --rate"});
}

TEST_CASE("an accountant's negative numbers keep their sign") {
  for (const char* form : {"({:.2f})", "{:.2f}-"}) {
    const auto cell = [&](int n) {
      return fmt::format(fmt::runtime(wave(n) < 0 ? form : "{:.2f}"), std::abs(wave(n)));
    };
    const auto row = [&](int n) { return fmt::format("{};{};{}", n, replace_all(cell(n), ".", ","), n * n % 7); };
    CHECK(read_bytes(table("", 60, cell)).samples == waves(60));
    CHECK(read_bytes(table("day;balance;sales\n", 60, row)).samples == waves(60));
  }
}

TEST_CASE("signals may run along rows") {
  CHECK(read_bytes("[1.5, 2, -3, 4, 0]\n").samples == std::vector<double>{1.5, 2, -3, 4, 0});
  std::string times = "t (ms)";
  std::string values = "x";
  for (int n = 0; n < 3000; ++n) {
    times += fmt::format(",{}", 4 * n);
    values += fmt::format(",{}", wave(n));
  }
  const Recording recording = read_bytes(times + "\n" + values + "\n");
  CHECK(recording.samples == waves(3000));
  CHECK(recording.sample_rate == 250);
}

TEST_CASE("commas are settled by evidence, or by a flag") {
  using Samples = std::vector<double>;
  CHECK(read_bytes("1,05\n2,5\n0,25\n").samples == Samples{1.05, 2.5, 0.25});
  CHECK(read_bytes("a,b\n7,25\n2,50\n4,10\n").samples == Samples{7, 2, 4});
  CHECK(read_bytes("10,7\n20,3\n30,9\n40,1\n").samples == Samples{7, 3, 9, 1});
  CHECK(read_bytes("x;y\n1.234,5;1\n987,5;2\n1\u00A0002;3\n").samples == Samples{1234.5, 987.5, 1002});
  CHECK(read_bytes("x,y\n\"1,234.5\",1\n987.5,2\n\"1,002\",3\n").samples == Samples{1234.5, 987.5, 1002});

  for (const char* pairs : {"7,25\n2,50\n4,10\n", "Ready\n7,25\n2,50\n4,10\n"}) {
    CHECK(refusal(pairs) == Mentions{"one number or two columns. Pass --decimal"});
    CHECK(read_bytes(pairs, {.decimal = "comma"}).samples == Samples{7.25, 2.5, 4.1});
    CHECK(read_bytes(pairs, {.decimal = "point"}).samples == Samples{7, 2, 4});
  }
  const std::string grouped = "x;y\n1.002;a\n987;b\n1.010;c\n";
  CHECK(refusal(grouped) == Mentions{"thousands mark. Pass --decimal"});
  CHECK(read_bytes(grouped, {.decimal = "comma"}).samples == Samples{1002, 987, 1010});
  CHECK(refusal("t,x\n0,1,2,5\n0,2,3,75\n0,3,1,25\n") == Mentions{"mark decimals as well as cells"});
  CHECK(refusal("0,1,2,05\n0,2,3,75\n0,3,1,25\n") == Mentions{"mark decimals as well as cells"});
}

TEST_CASE("tabs that only line columns up are not empty cells") {
  const auto row = [](int n) { return fmt::format("{}\t{}{}", n, n < 20 ? "\t" : "", wave(n)); };
  CHECK(read_bytes(table("", 40, row)).samples == waves(40));
}

TEST_CASE("a header's rate is found in its usual spellings") {
  const auto rate_under = [](const std::string& header) {
    const auto row = [](int n) { return fmt::format("{},{}", wave(n), wave(n + 1)); };
    return read_bytes(table(header + "\n", 20, row)).sample_rate;
  };
  for (const char* header :
       {"Sample Rate: 2,000 Hz", "# sample_rate=2000", "Sampling rate (kHz),2", "#fs = 2e3Hz",
        "\"Sample Interval\",5e-4,\"s\"", "Time interval :,500uS", "Sample rate,0.5,ms", "SampleRate,0.002 MSa/s",
        "XInc:,5.0E-4", "// Sampling period in ms: 0.5", "# It has 2000 samples per second",
        "Station 7, 20 samples, 2000 sps", "0.5 msec/sample"}) {
    CAPTURE(header);
    CHECK(rate_under(header) == 2000);
  }
  for (const char* header :
       {"Heart rate: 72", "Rate: 72 bpm", "Baud rate,9600", "Offs,12", "Filtered at 30 Hz", "It has 2000 samples"}) {
    CAPTURE(header);
    CHECK(rate_under(header) == 1);
  }
}

TEST_CASE("what is skipped, mended or doubtful is reported") {
  const std::string plain = plain_table();
  const Recording totalled = read_bytes(plain + "Total,123,4\n");
  CHECK(totalled.samples == waves(60));
  CHECK(warnings(totalled) == Mentions{"line 62: \"Total,123,4\""});
  CHECK(warnings(read_bytes("Record Length,100\n" + plain)) == Mentions{"promises 100 samples and 60 follow"});
  CHECK(warnings(read_bytes("Sample rate,1000\n" + plain)) == Mentions{"gives 1000 Hz, but"});

  const auto sparse = [](int n) { return fmt::format("{},{}", n % 4 == 0 ? "1.5" : "", wave(n)); };
  CHECK(notes(read_bytes(table("a,b\n", 40, sparse))) == Mentions{"signal: column 2 \"b\""});
}

TEST_CASE("a name cannot carry a terminal's escape codes") {
  CHECK(read_bytes("\x1B[2J=a`b`<c>,y\n1.5,1\n0.5,3\n2.5,2\n").name == "?[2J=a`b`<c>");
}

}  // namespace fftbook::testing
