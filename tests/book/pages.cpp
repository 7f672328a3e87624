// The built book, as files and as a browser with no network sees it.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <numbers>
#include <sstream>

#include "03_bit_reversal/bit_reversal.hpp"
#include "04_danielson_lanczos/danielson_lanczos.hpp"
#include "05_spectrum/spectrum.hpp"
#include "support/folder.hpp"
#include "support/process.hpp"

using namespace fftbook;
using Path = std::filesystem::path;

namespace {

/// The value of each attribute of that name.
Strings values_of(const std::string& attribute, const std::string& html) {
  const std::string lead = " " + attribute + "=\"";
  Strings values;
  for (std::size_t at = 0; (at = html.find(lead, at)) != std::string::npos;) {
    at += lead.size();
    values.push_back(html.substr(at, html.find('"', at) - at));
  }
  return values;
}

std::vector<Path> pages_named(const std::string& start) {
  std::vector<Path> pages;
  for (const Path& path : std::filesystem::recursive_directory_iterator(FFTBOOK_BOOK)) {
    if (path.extension() == ".html" && path.filename().string().starts_with(start)) pages.push_back(path);
  }
  std::ranges::sort(pages);
  return pages;
}

/// The page once its scripts have run. It must have written nothing to the console.
std::string in_browser(const std::string& address) {
  const Folder profile;
  const Outcome outcome = run_process(
      {.arguments = {"chromium", "--headless", "--no-sandbox", "--disable-gpu", "--user-data-dir=" + profile.path(),
                     "--host-resolver-rules=MAP * ~NOTFOUND", "--enable-logging=stderr", "--virtual-time-budget=60000",
                     "--dump-dom", "file://" FFTBOOK_BOOK "/" + address},
       .limits = {.wall_seconds = 120, .output_bytes = 1 << 26}});
  REQUIRE_MESSAGE(outcome.succeeded(), outcome.err);
  for (const std::string& line : split_lines(outcome.err)) CHECK_MESSAGE(!contains(line, ":CONSOLE"), line);
  return outcome.out;
}

std::vector<double> numbers_on(const std::string& address) {
  std::istringstream text(join(values_of("data-value", in_browser(address)), " "));
  return {std::istream_iterator<double>(text), {}};
}

void check_alike(const std::vector<double>& shown, const std::vector<double>& expected) {
  REQUIRE(shown.size() == expected.size());
  for (std::size_t i = 0; i < shown.size(); ++i) CHECK(std::abs(shown[i] - expected[i]) < 1e-11);
}

}  // namespace

TEST_CASE("every link, figure and script is there, and no figure or script is on another machine") {
  std::map<Path, std::string> texts;
  for (const Path& page : pages_named("")) texts[page] = read_file(page);
  for (const auto& [page, html] : texts) {
    Strings targets = values_of("href", html);
    std::erase_if(targets, [](const std::string& link) { return link.starts_with("https:"); });
    for (const std::string& source : values_of("src", html)) targets.push_back(source);
    for (const std::string& target : targets) {
      // Doxygen makes the second for a private class, in a bar that the style hides.
      if (target.starts_with("data:") || target == "#nested-classes") continue;
      INFO(page.filename().string(), " names ", target);
      const Strings parts = split(target, '#');
      const Path file = parts.front().empty() ? page : page.parent_path() / parts.front();
      CHECK(exists(file));
      if (parts.size() > 1 && texts.contains(file)) CHECK(contains(texts.at(file), "\"" + parts[1] + "\""));
    }
  }
}

TEST_CASE("the book holds no link to another folder, so it can be copied anywhere") {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(FFTBOOK_BOOK)) {
    CHECK_MESSAGE(!entry.is_symlink(), entry.path().string());
  }
}

TEST_CASE("a lesson's sidebar lists the chapters, and marks its own") {
  const std::string html = in_browser("page_chapters_03_bit_reversal_readme.html");
  CHECK(contains(html, R"(href="page_chapters_03_bit_reversal_readme.html" aria-current="page">03 )"));
  CHECK(contains(html, R"(<a href="page_chapters_22_spectrogram_readme.html">22 )"));
}

TEST_CASE("each lesson leads to the next, and has its hints and its solution folded away") {
  const std::vector<Path> pages = pages_named("page_chapters_");
  std::vector<Path> lessons = pages;
  std::erase_if(lessons, [](const Path& page) { return contains(page.filename().string(), "_challenge_"); });
  CHECK(pages.size() >= lessons.size() + 12);
  REQUIRE(lessons.size() >= 20);
  for (std::size_t i = 0; i < lessons.size(); ++i) {
    CAPTURE(lessons[i]);
    const std::string html = read_file(lessons[i]);
    if (i > 0) CHECK(contains(html, "rel=\"prev\" href=\"" + lessons[i - 1].filename().string()));
    if (i + 1 < lessons.size()) CHECK(contains(html, "rel=\"next\" href=\"" + lessons[i + 1].filename().string()));
  }
  for (const Path& page : pages) {
    CAPTURE(page);
    const std::string html = read_file(page);
    CHECK(contains(html, "<summary>Pseudocode</summary>"));
    CHECK(contains(html, "<details><summary>Open this once"));
    CHECK(html.rfind("class=\"fragment\"") < html.rfind("</details>"));
    CHECK(!contains(html, "<details open"));
    CHECK(!contains(html, "**"));
  }
}

TEST_CASE("all of the mathematics is typeset") {
  for (const Path& page : pages_named("page_")) {
    const std::string source = read_file(page);
    if (!contains(source, "\\(") && !contains(source, "\\[")) continue;
    CAPTURE(page);
    const std::string html = in_browser(page.filename());
    CHECK(contains(html, "class=\"MathJax_SVG"));
    for (const char* sign :
         {"class=\"MathJax_Error", "noError\"", "merror>", "mathcolor=&quot;red", "fill=\"red\"", "\\("})
      CHECK_MESSAGE(!contains(html.substr(html.find("<body")), sign), std::string(sign));
  }
}

TEST_CASE("the search finds words in a lesson and names in the reference, and no hint") {
  CHECK(contains(in_browser("search.html?q=roofline+intensity"), "page_chapters_15_gpu_registers_readme.html"));
  CHECK(contains(in_browser("search.html?q=hann_window"), "namespacefftbook_1_1ch05.html#"));
  for (const char* folded : {"Pseudocode", "What else would be right"})
    CHECK(!contains(read_file(FFTBOOK_BOOK "/search_data.js"), folded));
}

TEST_CASE("a lesson's figure to play with says what the lesson's own example does") {
  const auto says = [](const std::string& lesson, const std::string& controls, const Strings& sentences) {
    const std::string html = in_browser("page_chapters_" + lesson + "_readme.html?" + controls);
    for (const std::string& words : sentences) CHECK_MESSAGE(contains(html, words), lesson, " lacks ", words);
  };
  says("05_spectrum", "tone=12", {"bin 12, at 12 Hz, and reads 1.000"});
  says("08_shared_memory", "n=4096&period=16", {"they take 16 turns"});
  says("10_stockham", "radices=2·2·2&stage=2&butterfly=2",
       {"k = 1, in new signal 0. It reads the indices 4, 6, and writes 2, 6."});
  says("15_gpu_registers", "card=T4&type=double&thread=1", {"The limit is double", "Thread 1 does butterflies 1, 5,"});
  says("16_gpu_large", "request=direct", {"touches 4 sectors, and uses 50%"});
  says("22_spectrogram", "bits=9", {"It lasts 64 ms, and its bins are 15.6 Hz apart"});
}

TEST_CASE("the butterfly page shows what chapter 04's solution holds after each stage") {
  for (const std::size_t n : {8, 16, 32}) {
    std::vector<Complex> data(n);
    for (std::size_t j = 0; j < n; ++j) data[j] = static_cast<double>(j + 1);
    ch03::permute(data);
    std::vector<double> expected;
    for (std::size_t half = 1;; half *= 2) {
      for (const Complex value : data) expected.insert(expected.end(), {value.real(), value.imag()});
      if (half == n) break;
      std::vector<Complex> twiddles(half);
      ch04::stage_twiddles(twiddles, Direction::forward);
      ch04::butterfly_stage(data, twiddles);
    }
    check_alike(numbers_on(fmt::format("interactive/butterflies.html?n={}&stage=5", n)), expected);
  }
}

TEST_CASE("the leakage page shows chapter 05's amplitudes") {
  for (const std::size_t n : {64, 256}) {
    std::vector<double> samples(n), window = n == 64 ? std::vector<double>(n, 1) : ch05::hann_window(64);
    window.resize(n);  // Samples of no weight are the same as padding.
    for (std::size_t j = 0; j < n; ++j)
      samples[j] = std::cos(2 * std::numbers::pi * 7.35 * static_cast<double>(j) / 64);
    check_alike(
        numbers_on(fmt::format("interactive/leakage.html?tone=7.35&n={}&window={}", n, n == 64 ? "none" : "hann")),
        ch05::amplitudes(samples, window));
  }
}
