// What helps someone who adds to the course.

#include <fmt/format.h>

#include "copy.hpp"

using namespace fftbook;

TEST_CASE("the version is the project's") {
  const Outcome outcome = Copy().run({"--version"});
  REQUIRE(outcome.out.starts_with("FFT Workbook "));
  CHECK(says(read_file(FFTBOOK_ROOT "/CMakeLists.txt"), "fftbook VERSION " + trim(outcome.out.substr(13))));
}

TEST_CASE("the course map has each chapter of the course, and the arrows that its manifest gives") {
  const std::string map = read_file(FFTBOOK_ROOT "/docs/figures/course.svg");
  for (const std::string& chapter : all_chapters()) {
    if (!contains(read_file(FFTBOOK_ROOT "/docs/course.md"), chapter)) continue;  // It is a draft.
    INFO(chapter, ": cmake --build build --target fftbook_figures draws the map again");
    const std::string end = chapter.substr(0, 2) + "</title>";
    CHECK(contains(map, "<title>" + end));
    const Json manifest = Json::parse(read_file(FFTBOOK_ROOT "/chapters/" + chapter + "/chapter.json"));
    for (const std::string& earlier : manifest.value("follows", Strings()))
      CHECK(contains(map, fmt::format("<title>{}&#45;&gt;{}", earlier, end)));
  }
}

TEST_CASE("a file that a chapter lacks is named") {
  const std::pair<std::string, Strings> cases[] = {
      {"tests/chapters/" + ch01 + "/tests.cpp", {"check", "01"}},
      {"tests/chapters/" + ch01 + "/benchmark.cpp", {"bench", "01"}},
      {"chapters/" + ch01 + "/main.cpp", {"run", "01"}},
      {"chapters/" + ch01 + "/naive_dft.hpp", {"check", "01"}},
      {"chapters/" + ch01 + "/hints.md", {"hint", "01", "--step", "dft"}},
      {"chapters/" + ch01 + "/chapter.json", {"check", "01"}},
      {"solutions/" + ch01 + "/naive_dft.cpp", {"check", "01", "--solution"}}};
  for (const auto& [file, arguments] : cases) {
    const Copy copy;
    REQUIRE(remove(Path(copy.path(file))));
    const Outcome outcome = copy.run(arguments);
    CHECK(outcome.code == 2);
    CHECK(says(outcome.err, file));
  }
}

TEST_CASE("mutate counts the slips that the tests catch, and names one that survives") {
  const Copy copy;
  const Outcome caught = copy.run({"mutate", "01", "--step", "twiddle", "--verbose"});
  CHECK(caught.succeeded());
  CHECK(says(caught.out, "caught (100.0%)"));
  CHECK(says(caught.out, "[wrong-sign]"));

  // No test can tell what becomes of a value that is never used.
  const std::string source = read_file(copy.solution(ch01));
  const std::size_t body = source.find('\n', source.find("// STEP twiddle")) + 1;
  write_file(copy.solution(ch01),
             source.substr(0, body) + "  [[maybe_unused]] const double spare = j + n;\n" + source.substr(body));
  copy.add("tests/chapters/" + ch01 + "/equivalent_mutants.txt", "# It is never made.\ntwiddle: return 7;\n");
  const Outcome survived = copy.run({"mutate", "01", "--step", "twiddle"});
  CHECK(survived.code == 1);
  CHECK(says(survived.out, "survives twiddle: [[maybe_unused]] const double spare = j - n;"));
  CHECK(says(survived.out, "fails or is not made twiddle: return 7;"));
}
