// Tables that can be read in more than one way are refused, and the advice gives the right samples.
#include "support.hpp"

namespace fftbook::testing {

TEST_CASE("a number that stands for no measurement is named") {
  const auto marked = [](const std::string& first, const std::string& second) {
    return table("", 200, [&](int n) { return n == 50 ? first : n == 150 ? second : fmt::format("{}", 20 + wave(n)); });
  };
  for (const std::string marker : {"-9999", "-99.99", "99", "32767", "-32768", "1e+20", "9.9e+37", "-777", "-50"}) {
    CAPTURE(marker);
    CHECK(refusal(marked(marker, marker)) == Mentions{"at line 51"});
    CHECK(refusal(marked(marker, marker)) == Mentions{"pass --missing " + marker + ";"});
    CHECK(read_bytes(marked(marker, marker), {.missing = marker}).samples[50] == doctest::Approx(20).epsilon(0.3));
    CHECK(read_bytes(marked(marker, marker), {.missing = "none"}).samples[50] == std::stod(marker));
  }
  CHECK(refusal(marked("9.9e37", "-9.9e37")) == Mentions{"--missing -9.9e+37,9.9e+37;"});
  CHECK(refusal(marked("-999", "-9999")) == Mentions{"--missing -9999,-999;"});
  CHECK(refusal(marked("1600000000", "20")) == Mentions{"far from the rest"});
  CHECK(refusal(marked("1", "2"), {.missing = "x"}) == Mentions{"--missing must"});
  CHECK(read_bytes(table("", 200, [](int n) { return n % 50 == 0 ? "32767" : "0"; })).samples[50] == 32767);
}

TEST_CASE("a 0 or -1 that recurs is a marker, close to the signal's range or inside it") {
  for (const auto& [marker, level] : {std::pair{"-1", 10.0}, {"0", 8.0}, {"0", 0.0}, {"-1", 0.0}}) {
    for (const int every : {23, 97}) {
      const auto row = [&, cell = marker, offset = level](int n) {
        return n % every == 9 ? cell : fmt::format("{:.4f}", offset + tone(0.07, n));
      };
      const std::string text = table("x\n", 1000, row);
      CAPTURE(text.substr(0, 90));
      CHECK(refusal(text) == Mentions{fmt::format("pass --missing {};", marker)});
      CHECK(error_against_tone(read_bytes(text, {.missing = marker}), level) < 0.01);
    }
  }
  CHECK(refusal(table("", 500, [](int n) { return fmt::format("{}", n % 3 == 1 ? -1 : 15 + wave(n)); })) ==
        Mentions{"--missing -1;"});
}

TEST_CASE("square waves, pulses, counts and rainfall keep their zeros") {
  const std::vector<double (*)(int)> signals{[](int n) { return n % 20 < 10 ? 0.0 : 5.0; },
                                             [](int n) { return n % 20 < 3 ? -1.0 : 1.0; },
                                             [](int n) { return n % 20 < 10 ? 0 : 5 + wave(n) / 20; },
                                             [](int n) { return n % 50 == 0 ? 1.0 : 0.0; },
                                             [](int n) { return std::round(3 + tone(0.07, n) + wave(n) / 5); },
                                             [](int n) { return std::round(2 * tone(0.07, n)); },
                                             [](int n) { return std::max(0.0, wave(n) - 2); },
                                             [](int n) { return std::max(0.0, tone(0.07, n) + 1.7); },
                                             [](int n) { return n % 8 * 0.5; },
                                             [](int n) { return n % 2 * 1.0; }};
  for (const auto signal : signals) {
    const std::string text = table("t (s),x\n", 1000, [&](int n) { return fmt::format("{},{}", n, signal(n)); });
    CAPTURE(text.substr(0, 90));
    const Recording recording = read_bytes(text);
    for (int n = 0; n < 1000; ++n) REQUIRE(recording.samples.at(n) == signal(n));
  }
}

TEST_CASE("a sensor's number is a label after the value too, whatever its heading") {
  for (const std::string heading : {"sensor_id", "k"}) {
    for (const int sensors : {2, 3}) {
      const std::string text = table("t (ms),value," + heading + "\n", 600 * sensors, [&](int i) {
        return fmt::format("{},{:.4f},{}", 5 * i, tone(0.07 + 0.06 * (i % sensors), i / sensors), 32 + i % sensors);
      });
      CHECK(refusal(text) == Mentions{"--where 3=32"});
      const Recording recording = read_bytes(text, {.where = "3=32"});
      CHECK(error_against_tone(recording) < 1e-4);
      CHECK(recording.sample_rate == doctest::Approx(200.0 / sensors));
    }
  }
  const auto phase = [](int n) { return fmt::format("{},{:.4f},{}", n, tone(0.07, n), n % 2); };
  CHECK(error_against_tone(read_bytes(table("t (s),x,led\n", 500, phase))) < 1e-4);
}

TEST_CASE("a second time is never the signal") {
  const auto row = [](int n) {
    return fmt::format("{:.4f},{},{:.4f}", 1.7e9 + 0.16 * (n - n % 16) / 16 + wave(n) / 5000, 10000 * n, tone(0.07, n));
  };
  const Recording recording = read_bytes(table("host_time,device_us,x\n", 1000, row));
  CHECK(error_against_tone(recording) < 1e-4);
  CHECK(recording.sample_rate == 100);
  const std::string unnamed = table("host,device_us,x\n", 1000, row);
  CHECK(refusal(unnamed) == Mentions{"column 1 \"host\" could be a time"});
  CHECK(error_against_tone(read_bytes(unnamed, {.column = "x"})) < 1e-4);
  const std::string levels = table("t (s),x,y\n", 40, [](int n) { return fmt::format("{},{},1", n, 500 + wave(n)); });
  CHECK(read_bytes(levels + "Total,20000,40\n").samples.size() == 40);
}

TEST_CASE("a part of the time is neither a label nor the signal") {
  const auto split_second = [](int n) {
    return fmt::format("{},{},{:.4f}", 1'700'000'000 + n / 100, n % 100 * 10'000'000, tone(0.07, n));
  };
  const auto clock = [](int n) { return fmt::format("00:00:{:02},{},{:.4f}", n / 100, n % 100 * 10, tone(0.07, n)); };
  const auto logger = [](int n) {
    return fmt::format("2024,{},{},{:.4f}", 60 + n / 144, n % 144 / 6 * 100 + n % 6 * 10, tone(0.07, n));
  };
  const std::string unnamed = table("sec,part,x\n", 2000, split_second);
  CHECK(refusal(unnamed) == Mentions{"parts of a time"});
  for (const auto& [recording, rate] : {std::pair{read_bytes(table("sec,nanosec,x\n", 2000, split_second)), 100},
                                        {read_bytes(table("Time,Millisecond,x\n", 2000, clock)), 100},
                                        {read_bytes(table("Year,DOY,HHMM,x\n", 2000, logger)), 144},
                                        {read_bytes(unnamed, {.where = "all"}), 100}}) {
    CHECK(error_against_tone(recording) < 1e-4);
    CHECK(recording.sample_rate == rate);
  }
}

TEST_CASE("a clock with no colons has no gaps to fill") {
  const std::string text = timed_table("Time", 600, [](int n) { return fmt::format("10{:02}{:02}", n / 60, n % 60); });
  CHECK(refusal(text) == Mentions{"as hhmmss or hhmm does"});
  CHECK(read_bytes(text, {.rate = 1, .time_column = "none"}).samples == waves(600));
}

TEST_CASE("values whose SI prefix changes are brought to one unit") {
  for (const std::string unit : {"V", ""}) {
    for (const std::string time : {"", "{},"}) {
      const Recording recording = read_bytes(table("", 500, [&](int n) {
        const double value = tone(0.07, n);
        return fmt::format(fmt::runtime(time), 0.5 * n) + (std::abs(value) < 1
                                                               ? fmt::format("{:.1f}m{}", 1000 * value, unit)
                                                               : fmt::format("{:.4f}{}", value, unit));
      }));
      CHECK(recording.samples.size() == 500);
      CHECK(error_against_tone(recording) < 1e-4);
    }
  }
}

TEST_CASE("rows are not taken as even, nor headings as aligned, without a flag") {
  const std::string terms =
      timed_table("Date", 40, [](int n) { return fmt::format("{} term {}", 2000 + n / 4, n % 4 + 1); });
  CHECK(refusal(terms) == Mentions{"not a known way to write a time"});
  CHECK(read_bytes(terms, {.time_column = "none"}).samples == waves(40));

  const std::string swapped =
      "Sample rate: 1 Hz\n" + timed_table("t (s)", 60, [](int n) { return n / 2 == 10 ? 41 - n : n; });
  CHECK(refusal(swapped) == Mentions{"out of order"});
  CHECK(read_bytes(swapped, {.rate = 1}).samples == waves(60));

  const std::string shifted =
      table("time_s,x\n", 40, [](int n) { return fmt::format("{},{},{}", n, n / 4.0, wave(n)); });
  CHECK(refusal(shifted) == Mentions{"fewer headings than columns"});
  CHECK(read_bytes(shifted, {.column = "3", .time_column = "2", .time_unit = "s"}).sample_rate == 4);

  const std::string lost =
      table("a,b\n", 100, [](int n) { return n == 40 ? "timeout" : fmt::format("{},7", tone(0.07, n)); });
  CHECK(refusal(lost) == Mentions{"line 42 is blank or has no sample"});
  CHECK(error_against_tone(read_bytes(lost, {.blank_rows = "missing"})) < 0.01);
}

TEST_CASE("a blank row is a missing sample or nothing, as the flag says") {
  const std::string text = table("v\n", 100, [](int n) { return n == 40 ? "" : fmt::format("{}", 0.5 * n); });
  for (const std::string& form : {text, replace_all(text, "\n", "\r\r\n")}) {
    CHECK(refusal(form) == Mentions{"pass --blank-rows missing"});
    CHECK(read_bytes(form, {.blank_rows = "missing"}).samples.at(41) == 20.5);
    CHECK(read_bytes(form, {.blank_rows = "skip"}).samples.at(40) == 20.5);
  }
  CHECK(refusal(text) == Mentions{"line 42 is blank"});
}

TEST_CASE("labels tell the rows of several signals apart") {
  // The second signal is wave(). The longer table has only the first in its preview, if they come one after the other.
  for (const int count : {100, 2500}) {
    for (const bool in_turn : {true, false}) {
      for (const char* form : {"{0},{2},{3}", "{0},{1},{3}", "{2},x,{3}", "{0},{1}0,{3}"}) {
        const auto row = [&](int i) {
          const int which = in_turn ? i % 2 : i / count, n = in_turn ? i / 2 : i % count;
          return fmt::format(fmt::runtime(form), 0.25 * n, which + 1, which == 0 ? "A" : "B", wave(n + 1 - which));
        };
        const bool timed = form[1] == '0';
        const std::string text = table(timed ? "t (s),id,v\n" : "id,note,v\n", 2 * count, row);
        const std::string label = split(row(2 * count - 1), ',')[timed ? 1 : 0];
        CAPTURE(text.substr(0, 60));
        CHECK(refusal(text) == Mentions{"\"id\""});
        CHECK(refusal(text, {.column = "v"}) == Mentions{"\"id\" holds 2 labels"});
        CHECK(read_bytes(text, {.where = "id=" + label}).samples == waves(count));
      }
    }
  }
  const std::string odd =
      table("", 60, [](int n) { return fmt::format("{};{}", n % 2 == 0 ? "it's $a, b" : "z", wave(n)); });
  CHECK(refusal(odd) == Mentions{"--where '1=it'\\''s $a, b'"});
  CHECK(read_bytes(odd, {.where = "1=it's $a, b"}).samples.size() == 30);
  CHECK(read_bytes(odd, {.where = "all"}).samples == waves(60));
  CHECK(refusal(odd, {.where = "1=y"}) == Mentions{"no row fits"});
  const auto remarked = [](int n) { return fmt::format("{},{},{}", n, n < 30 ? "warming" : "steady", wave(n)); };
  CHECK(read_bytes(table("t (s),state,v\n", 60, remarked)).samples == waves(60));
}

TEST_CASE("a signal may run on from row to row") {
  for (const std::string names :
       {"Jan,Feb,Mar,Apr,May,Jun,Jul,Aug,Sep,Oct,Nov,Dec", "Q1,Q2,Q3,Q4", "I,II,III,IV,V,VI,VII,VIII,IX,X,XI,XII"}) {
    const auto width = static_cast<int>(split(names, ',').size());
    const std::string text = table("Year," + names + ",Annual\n", 30, [&](int year) {
      std::string row = std::to_string(1950 + year);
      for (int i = 0; i < width; ++i) row += fmt::format(",{}", wave(width * year + i));
      return row + fmt::format(",{}", wave(year));
    });
    const std::string range = fmt::format("2-{}", width + 1);
    CHECK(refusal(text) == Mentions{"--column " + range + ";"});
    const Recording recording = read_bytes(text, {.column = range});
    CHECK(recording.samples == waves(30 * width));
    CHECK(recording.sample_rate == width);
    CHECK(read_bytes(text, {.column = "3"}).samples.size() == 30);
  }
}

TEST_CASE("a calendar needs no headings, and its parts are never the signal") {
  const auto hourly = [](int n) { return fmt::format("2001 3 {} {} {}", 1 + n / 24, n % 24, wave(n)); };
  CHECK(read_bytes(table("", 200, hourly)).samples == waves(200));
  CHECK(read_bytes(table("", 200, hourly)).sample_rate == 24);
  const auto day_first = [](int n) { return fmt::format("{} {} 2001 {}", 1 + n % 28, 1 + n / 28, wave(n)); };
  CHECK(refusal(table("", 200, day_first)) == Mentions{"column 4: \"-3.75  -1.75  0.75\""});
  CHECK(read_bytes(table("", 200, day_first), {.column = "4"}).samples == waves(200));
}

TEST_CASE("names come from headings, and never from prose") {
  const auto name_under = [](const std::string& comments) {
    return read_bytes(table(comments, 20, [](int n) { return fmt::format("{} {} 7", 0.5 * n, wave(n)); })).name;
  };
  CHECK(name_under("# time level flag\n#\n") == "level");
  CHECK(name_under("# time level flag\n# gain: 2\n") == "level");
  CHECK(name_under("# Free public data\n# Please cite us kindly\n") == "column 2");
  CHECK(name_under("# Made by Ann\n") == "column 2");
  CHECK(name_under("# Values look fine.\n") == "column 2");
  CHECK(read_bytes("a,\"5\"\" probe\"\n1.5,2\n0.5,1\n", {.column = "5\" probe"}).name == "5\" probe");
}

}  // namespace fftbook::testing
