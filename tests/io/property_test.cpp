// Random tables and random damage, from fixed seeds. fuzz.sh searches for much longer.
#include <random>

#include "invariants.hpp"
#include "support.hpp"

namespace fftbook::testing {

TEST_CASE("a table in any mixture of forms reads back exactly") {
  for (unsigned seed = 0; seed < 400; ++seed) {
    // The engine's output is the same everywhere, unlike that of the standard distributions.
    std::mt19937 random(seed);
    const auto pick = [&](const Strings& choices) { return choices[random() % choices.size()]; };
    const std::string separator = pick({",", ", ", ";", "; ", "\t", " ", "    "});
    const std::string quote = pick({"", "\""});
    const std::string mark = separator[0] == ',' && quote.empty() ? "." : pick({".", ","});
    const std::string ending = pick({"", separator}) + pick({"\n", "\r\n", "\r", "\n\n"});
    const std::string number_form = pick({"{:.2f}", "{:+.4f}", "{:.5e}", "{:.6E}"});
    const std::string remark = pick({"", "ok", "run-12"});
    const bool time_first = random() % 2 == 0;
    const auto row = [&](const std::string& time, const std::string& value, const std::string& last) {
      Strings cells{time_first ? time : value, time_first ? value : time};
      if (!remark.empty()) cells.push_back(last);
      return fmt::format("{0}{1}{0}{2}", quote, join(cells, fmt::format("{0}{1}{0}", quote, separator)), ending);
    };
    const auto number = [&](double x) { return replace_all(fmt::format(fmt::runtime(number_form), x), ".", mark); };

    std::string text = pick({"", "\xEF\xBB\xBF"});
    text += pick({"", "Pendulum, run 3\n\n", "# made 2024-01-31\n", "Gain: 2.5\nOffset: 0\n"});
    text += row("t[ms]", "angle", "remark");
    std::vector<double> samples(8 + random() % 100);
    for (std::size_t n = 0; n < samples.size(); ++n) {
      samples[n] = (static_cast<double>(random() % 8000) - 4000) / 4;
      text += row(number(1.25 * static_cast<double>(n)), number(samples[n]), remark);
    }
    CAPTURE(seed);
    CAPTURE(text.substr(0, 160));
    const Recording recording = read_bytes(text);
    CHECK(recording.samples == samples);
    CHECK(recording.sample_rate == 800);
  }
}

TEST_CASE("a damaged file gives an error or a usable recording") {
  Strings originals{npy_file("<i2", "8, 2", std::string(32, 'a')), npy_file(">f4", "8,", std::string(32, '@'))};
  for (const std::string& path : sample_paths()) originals.push_back(read_file(path));
  for (unsigned seed = 0; seed < 3000; ++seed) {
    std::mt19937 random(seed);
    std::string bytes = originals[random() % originals.size()];
    for (unsigned edits = 1 + random() % 6; edits > 0 && !bytes.empty(); --edits) {
      constexpr std::string_view telling = "\n\r\t ,;.:\"#-e09";
      const std::size_t at = random() % bytes.size();
      const std::size_t length = random() % 40;
      switch (random() % 5) {
        case 0:
          bytes[at] = static_cast<char>(random());
          break;
        case 1:
          bytes[at] = telling[random() % telling.size()];
          break;
        case 2:
          bytes.erase(at, length);
          break;
        case 3:
          bytes.insert(at, bytes.substr(random() % bytes.size(), length));
          break;
        default:
          bytes.resize(at);
      }
    }
    CAPTURE(seed);
    CHECK(broken_invariant(bytes, options_from_bits(seed % 2 == 0 ? 0 : random())) == "");
  }
}

}  // namespace fftbook::testing
