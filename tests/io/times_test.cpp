// Time columns: their units and spellings, jitter, gaps and missing values.
#include <cmath>

#include "support.hpp"

namespace fftbook::testing {
namespace {

void check_rate(const std::string& text, double rate, const std::string& unit, const ReadOptions& options = {}) {
  CAPTURE(text.substr(0, 90));
  const Recording recording = read_bytes(text, options);
  CHECK(recording.sample_rate == doctest::Approx(rate).epsilon(1e-3).scale(0));
  CHECK(recording.unit == unit);
  CHECK(recording.samples == waves(static_cast<int>(split_lines(text).size()) - 1));
}

/// A straight line, which interpolation restores exactly, with a blank or `gap` in each row where `is_gap`.
template <class IsGap>
std::string ramp_with_gaps(IsGap is_gap, const std::string& gap = "") {
  return table("t (s),x\n", 100,
               [&](int n) { return fmt::format("{},{}", n, is_gap(n) ? gap : std::to_string(3 * n)); });
}

}  // namespace

TEST_CASE("the heading names the unit of time") {
  const auto by_twos = [](const char* name) { return timed_table(name, 40, [](int n) { return 2 * n; }); };
  for (const char* name : {"Time (ms)", "t[ms]", "time_ms", "timeMs", "Time (mS)", "t/ms", "millis", "Zeit in ms"}) {
    check_rate(by_twos(name), 500, "Hz");
  }
  check_rate(by_twos("Time (μs)"), 5e5, "Hz");
  check_rate(by_twos("Minutes"), 0.5, "cycles/min");
  check_rate(by_twos("Day of year"), 0.5, "cycles/day");
  check_rate(by_twos("YEAR"), 0.5, "cycles/year");
  check_rate(by_twos("Position (mm)"), 0.5, "cycles/mm");
  check_rate(by_twos("Time (s)"), 500, "Hz", {.time_unit = "ms"});
  check_rate(by_twos("Time (s)"), 123, "Hz", {.rate = 123});
  check_rate(by_twos("Time (s)"), 1, "cycles/sample", {.time_column = "none"});
  check_rate(by_twos("Time"), 0.5, "cycles/unit");
  check_rate(timed_table("t", 40, [](int n) { return n / 4.0; }), 4, "cycles/unit");
  check_rate(timed_table("time", 40, [](int n) { return n * 2e-5; }), 5e4, "Hz");
  CHECK(notes(read_bytes(by_twos("Time"))) == Mentions{"for hertz, pass --time-unit"});
  check_rate(by_twos("Count"), 0.5, "cycles/unit");
}

TEST_CASE("the size of a time can give its unit away") {
  check_rate(timed_table("timestamp", 40, [](int n) { return 1'700'000'000 + 2 * n; }), 0.5, "Hz");
  check_rate(timed_table("timestamp", 40, [](int n) { return 1'700'000'000'000 + 2 * n; }), 500, "Hz");
  check_rate(timed_table("Date", 40, [](int n) { return 45000 + n / 4.0; }), 4, "cycles/day");
  check_rate(timed_table("when", 40, [](int n) { return 1990 + n / 12.0; }), 12, "cycles/year");
  check_rate(timed_table("decimal date", 40, [](int n) { return 1990 + n / 4.0; }), 4, "cycles/year");
}

TEST_CASE("a time column outranks a header's step that is rounded or wrong") {
  const std::string times = timed_table("X_Value", 40, [](int n) { return n / 30000.0; });
  CHECK(read_bytes("Delta_X,0.000033\n" + times).sample_rate == 30000);
  const Recording contradicted = read_bytes("Delta_X,1.000000\n" + times);
  CHECK(contradicted.sample_rate == 30000);
  CHECK(warnings(contradicted) == Mentions{"gives 1 Hz"});
}

TEST_CASE("dates and times of day") {
  // Every six hours from 10 January 2024.
  for (const char* form : {"2024-01-{0:02}T{1:02}:00:00Z", "2024-01-{0:02} {1:02}:00", "2024/1/{0} {1}:00:00.000",
                           "{0:02}.01.2024 {1:02}:00", "{0}/01/2024 {1:02}:00", "1/{0}/24 {2}:00 {3}",
                           "{0} Jan 2024 {1:02}:00", "{0}-Sept-24 {1:02}:00", "\"January {0}, 2024 {1}:00\"",
                           "{0}-Jan-2024 {1:02}:00:00 UTC", "202401{0:02}{1:02}00", "2024-01-{0:02}T{1:02}:00+05:30",
                           "202401{0:02}T{1:02}0000Z", "202401{0:02}_{1:02}00", "Mon Jan {0} {1:02}:00:00 2024",
                           "\"Mon, {0} Jan 2024 {1:02}:00:00 GMT\"", "'[{1:02}:00:00.000 {0}/01/2024]'"}) {
    const auto time = [&](int n) {
      const int hour = n % 4 * 6;
      return fmt::format(fmt::runtime(form), 10 + n / 4, hour, n % 2 == 0 ? 12 : 6, hour < 12 ? "AM" : "PM");
    };
    check_rate(timed_table("when", 40, time), 4, "cycles/day");
  }
  check_rate(timed_table("date", 40, [](int n) { return n < 29 ? 20240201 + n : 20240301 + n - 29; }), 1, "cycles/day");
  for (const char* form : {"{0}-{1:02}", "{0}{1:02}", "01/{1:02}/{0}", "{1}/1/{0}"}) {
    const auto time = [&](int n) { return fmt::format(fmt::runtime(form), 2000 + n / 12, n % 12 + 1); };
    check_rate(timed_table("Month", 120, time), 12, "cycles/year");
  }
  const auto quarter = [](int n) { return fmt::format("{}Q{}", 2000 + n / 4, n % 4 + 1); };
  check_rate(timed_table("Quarter", 120, quarter), 4, "cycles/year");
  const auto ordinal = [](int n) { return n < 16 ? fmt::format("2024,{}", 351 + n) : fmt::format("2025,{}", n - 15); };
  check_rate(timed_table("YEAR,DOY", 40, ordinal), 1, "cycles/day");
  const auto duration = [](int n) { return fmt::format("{} days {:02}:00:00", n / 4, n % 4 * 6); };
  check_rate(timed_table("elapsed", 40, duration), 4, "cycles/day");
  check_rate(timed_table("Year,Month", 120, [](int n) { return fmt::format("{},{}", 2000 + n / 12, n % 12 + 1); }), 12,
             "cycles/year");
}

TEST_CASE("dates that change their order of day and month are refused") {
  const auto date = [](int n) { return n < 10 ? fmt::format("{}/1/2024", 13 + n) : fmt::format("1/{}/2024", 13 + n); };
  CHECK(refusal(timed_table("date", 18, date)) == Mentions{"same order of day and month"});
}

TEST_CASE("offsets carry a record across a change of the clocks") {
  const auto time = [](int n) { return fmt::format("2024-10-27T{:02}:00+0{}:00", n < 3 ? n : n - 1, n < 3 ? 2 : 1); };
  check_rate(timed_table("time", 20, time), 24, "cycles/day");
}

TEST_CASE("ambiguous dates and clocks name their flag") {
  const std::string dates = timed_table("date", 12, [](int n) { return fmt::format("{}/1/2024", n + 1); });
  CHECK(refusal(dates) == Mentions{"--date-order"});
  check_rate(dates, 1, "cycles/day", {.date_order = "dmy"});
  CHECK(read_bytes(dates, {.date_order = "mdy"}).unit == "cycles/year");

  const std::string clock = timed_table("time", 40, [](int n) { return fmt::format("10:{:02}", n); });
  CHECK(refusal(clock) == Mentions{"--time-unit min for the first, or --time-unit s"});
  check_rate(clock, 1440, "cycles/day", {.time_unit = "min"});
  check_rate(timed_table("time", 40, [](int n) { return fmt::format("{:02}:00", n % 24); }), 24, "cycles/day");
  check_rate(clock, 1, "Hz", {.time_unit = "s"});
}

TEST_CASE("times that were rounded for printing are even") {
  check_rate(timed_table("t (ms)", 400, [](int n) { return std::lround(n * 1000 / 416.0); }), 416, "Hz");
  const std::string coarse = timed_table("t (s)", 2001, [](int n) { return fmt::format("{:.2e}", n * 1e-6); });
  check_rate(coarse, 1e6, "Hz");
  check_rate(timed_table("t (s)", 800, [](int n) { return fmt::format("{:.4f}", n / 40000.0); }), 40000, "Hz");
  check_rate(timed_table("time", 400, [](int n) { return fmt::format("12:00:{:02}", (n + 3) / 10); }), 10, "Hz");
  // Rows are lost here, and nothing says where.
  CHECK(refusal(timed_table("t (s)", 400, [](int n) { return (n < 200 ? n : n + 6) / 10; })) == Mentions{"repeat"});
  const Recording rescued = read_bytes("Sample Interval,1e-6\n" + coarse);
  CHECK(rescued.sample_rate == 1e6);
  CHECK(rescued.samples == waves(2001));
}

TEST_CASE("a drifting clock is resampled") {
  const auto row = [](int n) {
    const double time = n + 3 * std::sin(n / 40.0);
    return fmt::format("{},{}", time, std::sin(time / 10));
  };
  const Recording recording = read_bytes(table("t (s),x\n", 500, row));
  CHECK(notes(recording) == Mentions{"resampled"});
  REQUIRE(recording.samples.size() == 500);
  for (int n = 0; n < 500; ++n) CHECK(std::abs(recording.samples[n] - std::sin(n / recording.sample_rate / 10)) < 2e-3);
}

TEST_CASE("up to 5% of the values may be missing") {
  const std::vector<double> whole = read_bytes(ramp_with_gaps([](int) { return false; })).samples;
  for (const char* gap : {"", "NaN", "n/a", "#N/A", "#DIV/0!", "-inf", "-", "oops", "-999"}) {
    CAPTURE(gap);
    const Recording recording =
        read_bytes(ramp_with_gaps([](int n) { return n == 1 || n / 4 == 10; }, gap), {.missing = "-999"});
    for (int n = 0; n < 100; ++n) CHECK(recording.samples.at(n) == doctest::Approx(whole[n]));
    CHECK(warnings(recording) == Mentions{"interpolated 5 missing values of 100 (the longest gap is 4)"});
  }
  CHECK(refusal(ramp_with_gaps([](int n) { return n / 6 == 10; })) == Mentions{"6 of 100 values are missing"});
  CHECK(refusal(ramp_with_gaps([](int n) { return n == 9; }, "-999")) == Mentions{"--missing -999"});
  CHECK(warnings(read_bytes(ramp_with_gaps([](int n) { return n == 9; }, "oops"))) == Mentions{"line 11 has \"oops\""});

  const Recording trimmed = read_bytes(ramp_with_gaps([](int n) { return n < 2 || n == 99; }));
  CHECK(trimmed.samples == std::vector<double>(whole.begin() + 2, whole.end() - 1));
  CHECK(warnings(trimmed) == Mentions{"dropped 3 missing values"});
}

TEST_CASE("up to 5% of the rows may be missing") {
  const auto without = [](int rows) {
    return table("t (s),x\n", 100 - rows, [&](int n) { return fmt::format("{0},{0}", n < 50 ? n : n + rows); });
  };
  for (const ReadOptions& options : {ReadOptions{}, ReadOptions{.rate = 1}}) {
    const Recording recording = read_bytes(without(5), options);
    REQUIRE(recording.samples.size() == 100);
    for (int n = 0; n < 100; ++n) CHECK(recording.samples[n] == doctest::Approx(n));
  }
  CHECK(refusal(without(6)) == Mentions{"pass --max-missing 6"});
  CHECK(read_bytes(without(6), {.max_missing = 6}).samples.at(53) == doctest::Approx(53));
  CHECK(refusal(without(6)) == Mentions{"the widest, before line 52, is 7 steps"});
  // The grid for this gap would fill the memory.
  CHECK(refusal("t (s),x\n0,1\n1,5\n2,3\n1e15,4\n") == Mentions{"gaps"});
}

TEST_CASE("rows that are reversed, repeated or broken off") {
  const auto newest_first = [](int n) { return fmt::format("{},{}", 2039 - n, wave(39 - n)); };
  check_rate(table("Year,x\n", 40, newest_first), 1, "cycles/year");

  const std::string text = timed_table("t (ms)", 60, [](int n) { return 1000 + 10 * n; });
  const std::string row = fmt::format("1200,{}\n", wave(20));
  const Recording repeated = read_bytes(replace_all(text, row, row + row));
  CHECK(repeated.samples == waves(60));
  CHECK(warnings(repeated) == Mentions{"repeated time, the first at line 23"});
  const Recording broken = read_bytes(replace_all(text, "signal\n", "signal\n0,4\n"));
  CHECK(broken.samples == waves(60));
  CHECK(warnings(broken) == Mentions{"dropped line 2"});
  CHECK(refusal(replace_all(text, "1200,", "1100,")) == Mentions{"out of order at line 22"});
}

TEST_CASE("a period gets the unit that suits it") {
  CHECK(describe_period(443.8, {.time_unit = "s"}) == "2.25 ms");
  CHECK(describe_period(0.625, {.time_unit = "s"}) == "1.60 s");
  CHECK(describe_period(1.932, {.time_unit = "days"}) == "12.4 h");
  CHECK(describe_period(1 / 0.995, {.time_unit = "years"}) == "0.995 years");
  CHECK(describe_period(1 / 11.0, {.time_unit = "years"}) == "11.0 years");
  CHECK(describe_period(0.05, {}) == "20.0 samples");
  CHECK(describe_period(0, {}) == "infinite");
}

}  // namespace fftbook::testing
