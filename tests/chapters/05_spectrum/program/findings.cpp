// What chapter 05's program finds in signals whose tones are known, and what it says about them.
#include "spectra.hpp"

namespace fftbook::spectrum_test {
namespace {

/// Amplitude 3 at 12.5 Hz and 1 at 40 Hz, over an offset, sampled at 200 Hz.
std::string two_tones(int n) { return fmt::format("{:.6f}", 7 + 3 * sine(12.5 / 200, n) + sine(40.0 / 200, n)); }
std::string seconds(int n) { return fmt::format("{:.3f}", n / 200.0); }

/// The table of two_tones(), with `form` giving a row from its time and its value.
std::string tones_as(const std::string& heading, const std::string& form) {
  return table(heading, 900, [&](int n) { return fmt::format(fmt::runtime(form), seconds(n), two_tones(n)); });
}

std::string input_path(const std::string& name) { return FFTBOOK_ROOT "/tests/io/inputs/" + name; }

std::string as_utf16(const std::string& ascii) {
  std::string text = "\xFF\xFE";
  for (const char letter : ascii) text += {letter, '\0'};
  return text;
}

}  // namespace

TEST_CASE("spectrum: with no file it finds 50 and 110 Hz") {
  for (int seed = 0; seed < 10; ++seed) {
    const Json json = results({"--seed", std::to_string(seed)});
    CHECK(json["schema"] == 1);
    CHECK(json["samples"] == 1500);
    CHECK(json["sample_rate"] == 1000);
    CHECK(json["unit"] == "Hz");
    CHECK(std::abs(std::min(frequency(json, 0), frequency(json, 1)) - 50) < 0.2);
    CHECK(std::abs(std::max(frequency(json, 0), frequency(json, 1)) - 110) < 0.2);
    CHECK(amplitude(json, 0) >= amplitude(json, 1));
    CHECK(amplitude(json, 1) > 3 * amplitude(json, 2));
    CHECK(warnings(json) == "");
  }
}

TEST_CASE("spectrum: at 200 samples a second, 110 Hz passes for 90") {
  const Json json = results({"--seed", "1", "--rate", "200"});
  CHECK(std::abs(std::max(frequency(json, 0), frequency(json, 1)) - 90) < 0.3);
  CHECK(contains(warnings(json), "alias"));
}

TEST_CASE("spectrum: frequencies, periods and amplitudes of a table") {
  const std::string text = tones_as("Time (s),Volts\n", "{},{}");
  const Json json = results({"-", "--peaks", "3"}, text);
  CHECK(json["peaks"].size() == 3);
  CHECK(json["sample_rate"] == 200);
  CHECK(std::abs(frequency(json, 0) - 12.5) < 0.02);
  CHECK(std::abs(frequency(json, 1) - 40) < 0.02);
  CHECK(std::abs(amplitude(json, 0) - 3) < 0.15);
  CHECK(std::abs(amplitude(json, 1) - 1) < 0.05);
  CHECK(json["peaks"][0]["period"] == 1 / frequency(json));
  CHECK(json["peaks"][1]["doubt"] == "");

  const std::string shown = run({"-"}, text).out;
  for (const std::string part : {"column 2 \"Volts\"", "200 Hz, from column 1", "█", "frequency (Hz)", "25.0 ms"}) {
    CHECK_MESSAGE(contains(shown, part), part);
  }
}

TEST_CASE("spectrum: one table gives the same peaks in every form") {
  const std::string plain = tones_as("t (s),u\n", "{},{}");
  const Json expected = results({"-"}, plain)["peaks"];
  for (const std::string& text :
       {replace_all(plain, ",", "\t"), replace_all(plain, ",", "   "),
        replace_all(replace_all(plain, ",", ";"), ".", ","), replace_all(plain, "\n", "\r\n"), "\xEF\xBB\xBF" + plain,
        as_utf16(plain), tones_as("t (s),u (\xB5V)\n", "{},{}"), tones_as("\"t (s)\",\"u\"\n", "\"{}\",\"{}\""),
        tones_as("t (s),u,\n", "{},{},\n"), tones_as("Run 3\n# bench 2\nGain,2.5\n\nt,u\ns,V\n", "{},{}")}) {
    CAPTURE(text.substr(0, 60));
    CHECK(results({"-"}, text)["peaks"] == expected);
  }
  CHECK(results({"-", "--rate", "200"}, tones_as("", "{1}"))["peaks"] == expected);
  CHECK(results({"-", "--column", "U", "--time-column", "3"}, tones_as("a,u,b (s)\n", "1,{1},{0}"))["peaks"] ==
        expected);
}

TEST_CASE("spectrum: with no rate it counts in cycles per sample, and says so") {
  const std::string text = tones_as("", "{1}");
  const Json json = results({"-"}, text);
  CHECK(json["unit"] == "cycles/sample");
  CHECK(std::abs(frequency(json) - 0.0625) < 1e-4);
  CHECK(contains(run({"-"}, text).out, "frequencies are in cycles per sample"));
}

TEST_CASE("spectrum: periods come in the unit that suits them") {
  const auto yearly = [](int n) { return fmt::format("{},{}", 1700 + n, sine(1 / 11.0, n)); };
  const Json json = results({"-"}, table("year,count\n", 500, yearly));
  CHECK(json["unit"] == "cycles/year");
  CHECK(json["period_unit"] == "years");
  CHECK(json["peaks"][0]["period_text"] == "11.0 years");
}

TEST_CASE("spectrum: a trend is pointed out until it is removed") {
  const std::string text = table("", 600, [](int n) { return 300 + n * n / 3000.0 + sine(0.1, n); });
  for (const char* window : {"hann", "rectangular"}) {
    for (const char* trend : {"none", "mean", "linear"}) {
      CHECK(contains(warnings(results({"-", "--window", window, "--detrend", trend}, text)), "trend"));
    }
    const Json json = results({"-", "--window", window, "--detrend", "quadratic"}, text);
    CHECK(warnings(json) == "");
    CHECK(std::abs(frequency(json) - 0.1) < 1.0 / 600);
  }
}

TEST_CASE("spectrum: side lobes are marked, and are lower with a window") {
  const std::string text = table("", 600, [](int n) { return sine(0.1, n); });
  const Json hann = results({"-"}, text);
  const Json rectangular = results({"-", "--window", "none"}, text);
  CHECK(hann["peaks"][1]["doubt"] == "leakage from peak 1?");
  CHECK(rectangular["peaks"][1]["doubt"] == "leakage from peak 1?");
  CHECK(amplitude(hann, 1) < amplitude(rectangular, 1) / 3);
}

TEST_CASE("spectrum: signals that have no peak") {
  const Json constant = results({"-"}, table("", 100, [](int) { return 0.1; }));
  CHECK(constant["peaks"] == Json::array());
  CHECK(contains(warnings(constant), "every sample is 0.1"));
  CHECK(results({"-", "--detrend", "linear"}, table("", 100, [](int n) { return 0.3 * n; }))["peaks"].empty());
  CHECK(results({"-"}, "1.5\n2.5\n")["peaks"].empty());
  CHECK(contains(warnings(results({"-"}, table("", 128, [](int n) { return n % 2; }))), "half the sample rate"));
}

TEST_CASE("spectrum: segments keep a tone's frequency and amplitude, and reach the end of the recording") {
  const Json json = results({"-", "--segment", "256"}, tones_as("t (s),u\n", "{},{}"));
  CHECK(json["samples"] == 900);
  CHECK(json["segments"] == 5);
  CHECK(json["resolution"] == 200.0 / 256);
  CHECK(std::abs(frequency(json) - 12.5) < 1e-3);
  CHECK(std::abs(amplitude(json) - 3) < 1e-3);
  const std::string late = table("", 1000, [](int n) { return n < 850 ? 0 : sine(0.25, n); });
  CHECK(std::abs(frequency(results({"-", "--segment", "256"}, late)) - 0.25) < 1e-3);
}

TEST_CASE("spectrum: a tone between two bins keeps its frequency and amplitude") {
  for (const int length : {512, 700}) {
    for (const char* window : {"hann", "rectangular"}) {
      const Json json = results({"-", "--window", window}, table("", length, [](int n) { return sine(0.2001, n); }));
      CHECK(std::abs(frequency(json) - 0.2001) < 0.01 / length);
      CHECK(std::abs(amplitude(json) - 1) < 0.01);
    }
  }
}

TEST_CASE("spectrum: awkward files give their tone, at once or by the flag that their refusal names") {
  struct Case {
    std::string file;
    double frequency, amplitude;
    std::string unit, advice;
  };
  for (const Case& known : std::vector<Case>{{"sentinel.csv", 50, 1, "Hz", "--missing -999"},
                                             {"overload.csv", 50, 1, "Hz", "--missing 9.9e+37"},
                                             {"blank-cells.csv", 0.05, 1, "cycles/sample", "--blank-rows missing"},
                                             {"scattered-nan.csv", 400, 1, "Hz"},
                                             {"drifting-clock-400Hz.csv", 400, 1, "Hz"},
                                             {"ltspice-variable-step.txt", 1000, 1, "Hz"},
                                             {"millis.csv", 0.05, 1, "cycles/unit"},
                                             {"two-sensors.csv", 0.05, 1, "cycles/sample", "--where 1=A"},
                                             {"seconds-then-calendar.txt", 86400.0 / 44700, 1, "cycles/day"},
                                             {"wide-months.csv", 1, 8, "cycles/year", "--column 2-13"},
                                             {"year-month-decimalyear.csv", 0.2, 60, "cycles/year"},
                                             {"scope-3-digit-times.csv", 1000, 1, "Hz"},
                                             {"comment-as-headings.txt", 1, 3, "cycles/year"},
                                             {"iq.sigmf-data", -0.1, 1, "cycles/sample", "--dtype complex64"},
                                             {"clean-1kHz.csv", 1000, 1, "Hz"}}) {
    CAPTURE(known.file);
    Strings arguments = known.advice.empty() ? Strings() : split(known.advice, ' ');
    arguments.push_back(input_path(known.file));
    if (!known.advice.empty()) CHECK(contains(refusal({arguments.back()}), known.advice));
    const Json json = results(arguments);
    CHECK(json["unit"] == known.unit);
    CHECK(std::abs(frequency(json) / known.frequency - 1) < 0.002);
    CHECK(std::abs(amplitude(json) / known.amplitude - 1) < 0.02);
    for (const Json& peak : json["peaks"]) {
      if (peak["rank"] > 1 && peak["doubt"] != "leakage from peak 1?")
        CHECK(peak["amplitude"] < 0.02 * known.amplitude);
    }
  }
  CHECK(results({input_path("scope-3-digit-times.csv")})["sample_rate"] == 40000);
  CHECK(results({input_path("comment-as-headings.txt"), "--time-column", "3", "--column", "4"})["signal"] ==
        "column 4");
  CHECK(results({input_path("quoted-heading.csv")})["signal"] == "5\" probe (V)");
  CHECK(contains(refusal({input_path("indented.json")}), "it is JSON"));
  CHECK(contains(run({input_path("clean-1kHz.csv")}).out, " 1000  "));
}

TEST_CASE("spectrum: complex samples are drawn on both sides of zero") {
  const Outcome outcome = run({input_path("iq.sigmf-data"), "--dtype", "complex64", "--rate", "1000", "--spectrogram"});
  REQUIRE(outcome.succeeded());
  CHECK(contains(outcome.out, "-100"));
  const Folder folder;
  REQUIRE(run({input_path("iq.sigmf-data"), "--dtype", "complex64", "--out", folder.path("out.csv")}).succeeded());
  const Strings lines = split_lines(read_file(folder.path("out.csv")));
  CHECK(lines.at(1).starts_with("-0.5,"));
  CHECK(lines.back().starts_with("0.5,"));
}

TEST_CASE("spectrum: wrong calls") {
  CHECK(contains(refusal({"-"}), "standard input: it is empty"));
  CHECK(contains(refusal({"--column", "2"}), "none is named"));
  CHECK(contains(refusal({"--rate", "0"}), "--rate must"));
  CHECK(contains(refusal({"--max-frequency", "-1"}), "--max-frequency must"));
  CHECK(contains(refusal({"-", "--channel", "0"}), "--channel must"));
  CHECK(contains(refusal({"-", "--spectrogram"}, "1.5\n0.5\n2.5\n"), "at least 32 samples"));
}

}  // namespace fftbook::spectrum_test
