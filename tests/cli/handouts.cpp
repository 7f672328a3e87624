#include <algorithm>
#include <set>

#include "course.hpp"

using namespace fftbook;

namespace {

std::vector<Path> files_below(const Path& folder) {
  std::vector<Path> paths(std::filesystem::recursive_directory_iterator(folder), {});
  std::erase_if(paths, [](const Path& path) { return !is_regular_file(path); });
  return paths;
}

/// Each two statements that follow each other, without their spaces. Lines that `given` has are passed over.
std::set<std::string> statement_pairs(const std::string& text, const std::string& given = "") {
  std::set<std::string> pairs;
  std::string previous;
  for (const std::string& line : split_lines(text)) {
    const std::string code = trim(line.substr(0, line.find("//")));
    if (code.size() < 20 || !code.ends_with(';') || contains(given, code)) continue;
    if (!previous.empty()) pairs.insert(replace_all(previous + code, " ", ""));
    previous = code;
  }
  return pairs;
}

}  // namespace

TEST_CASE("a hand-out holds no withheld answer, whatever lies about in the instructor's copy") {
  Copy copy;
  for (const char* part : {"common", "docs", "tests"}) {
    std::filesystem::copy(Path(FFTBOOK_ROOT) / part, copy.path(part), std::filesystem::copy_options::recursive);
  }
  copy.solve(ch04);
  for (const char* stray : {"chapters/04_danielson_lanczos/mine.cpp", "chapters/04_danielson_lanczos/main.cpp.orig",
                            "build/book/index.html", ".git/objects/pack", ".fftbook/backups/old.cpp", "answers.cpp"}) {
    copy.add(stray, read_file(copy.solution(ch04)));
  }
  REQUIRE(copy.run({"init", "handout", "--solutions", "none"}).succeeded());

  std::set<std::string> secrets;
  for (const std::string& chapter : all_chapters()) {
    const std::string starter =
        read_file(copy.path("handout") / Path(copy.exercise(chapter)).lexically_relative(copy.path()));
    secrets.merge(statement_pairs(read_file(copy.solution(chapter)), starter));
    for (const Path& answer : files_below(copy.path("tests/answers/" + chapter)))
      secrets.merge(statement_pairs(read_file(answer), starter));
  }
  REQUIRE(secrets.size() > 200);
  for (const Path& path : files_below(copy.path("handout"))) {
    for (const char* folder : {"/solutions/", "/answers/", "/mistakes/", "/equivalent_mutants/", "/.git/"})
      CHECK_FALSE(contains(path.string(), folder));
    for (const std::string& pair : statement_pairs(read_file(path))) {
      if (secrets.contains(pair)) FAIL_CHECK(path.string() << " has " << pair);
    }
  }
}

TEST_CASE("a second init releases solutions, and loses nothing") {
  const Course course;
  const std::string exercise = "w/chapters/" + ch01 + "/naive_dft.cpp";
  const std::string program = "chapters/" + ch01 + "/main.cpp";
  REQUIRE(course.run({"init", "w", "--solutions", "01"}).succeeded());
  course.add(exercise, "// my work");
  course.add("w/" + program, "// my experiment");
  CHECK(says(course.run({"init", "w", "--solutions", "02-03"}).out, "the solutions to 01, 02, 03."));
  CHECK(says(course.run({"init", "w"}).out, "Wrote 0 files"));
  CHECK_FALSE(exists(Path(course.path("w/solutions/" + ch04))));
  CHECK(read_file(course.path("w/" + program)) == "// my experiment");

  // As if an older version had written the program, and a source file that has since been dropped.
  course.add("w/common/old.cpp", "a");
  course.add("w/.workbook.json", R"({"schema": 1, "files": {"common/old.cpp": "af63dc4c8601ec8c"}})");
  CHECK(says(course.run({"init", "w"}).out, "had been edited"));
  CHECK(read_file(course.path("w/.fftbook/backups/v1/updates/0001/" + program)) == "// my experiment");
  CHECK(read_file(course.path(exercise)) == "// my work");
  CHECK_FALSE(exists(Path(course.path("w/common/old.cpp"))));

  course.add("papers/thesis.tex", "");
  CHECK(says(course.run({"init", "papers"}).err, "is not a workbook"));
}
