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
