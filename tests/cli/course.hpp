/// @file
/// A folder of submissions, and the instructor who grades it.
#pragma once

#include <algorithm>

#include "copy.hpp"

namespace fftbook {

/// The contents of a file that version 0.1.0 wrote.
inline std::string released_sample(const std::string& name) {
  return read_file(FFTBOOK_ROOT "/tests/cli/released/" + name);
}

class Course : public Copy {
 public:
  /// Grading reads no exercise of the instructor's, so it can use the real workbook, whose build it needs.
  Course() { environment.emplace_back("FFTBOOK_ROOT=" FFTBOOK_ROOT); }

  /// The solution's source, with `from` changed to `to` if they are given.
  [[nodiscard]] std::string answer(const std::string& chapter, const std::string& from = "",
                                   const std::string& to = "") const {
    const std::string source = read_file(solution(chapter)) + "// My own work.\n";
    REQUIRE(contains(source, from));
    return from.empty() ? source : replace_all(source, from, to);
  }

  /// Packs all that is in `folder`, and removes it.
  void zip(const std::string& folder, const std::string& name) const {
    REQUIRE(run_process({.arguments = {"sh", "-c", R"(cd "$0" && cmake -E tar cf "$1" --format=zip -- *)", path(folder),
                                       path(name)}})
                .succeeded());
    remove_all(Path(path(folder)));
  }

  /// Records the present version in the submission `folder`, as submit does.
  void add_version(const std::string& folder) const {
    add(folder + "/fftbook-version.txt", split(trim(run({"--version"}).out), ' ').back());
  }

  /// Runs Gradescope's autograder on the folder `submission`, and returns its results.
  [[nodiscard]] Json autograde(const std::string& settings) const {
    add("source/extra_tests/.keep", "");
    add("source/settings.json", settings);
    Command call = command({"autograde", path()});
    *std::ranges::find(call.arguments, FFTBOOK_COMMAND) = FFTBOOK_BUILD_DIR "/bin/fftbook_teach";
    const Outcome outcome = run_process(call);
    REQUIRE_MESSAGE(outcome.succeeded(), outcome.err);
    return Json::parse(read_file(path("results/results.json")));
  }

  /// Grades the folder `class` into the folder `out`.
  Outcome grade(const std::string& chapters, Strings more = {}) const {
    more.insert(more.begin(), {"grade", "class", "--chapters", chapters, "--out", "out"});
    if (!has_sandbox()) more.emplace_back("--no-sandbox");
    return run(more);
  }

  [[nodiscard]] std::string csv() const { return read_file(path("out/grades.csv")); }

  /// All that is in the files below `folder`.
  [[nodiscard]] std::string text_below(const std::string& folder) const {
    std::string text;
    for (const Path& file : std::filesystem::recursive_directory_iterator(path(folder))) {
      if (is_regular_file(file)) text += read_file(file);
    }
    return text;
  }

  /// Puts a private test of chapter 01's step dft in `folder`. Its name, its input and its expected value are SECRET,
  /// 4217 and 8434.
  void add_private_test(const std::string& folder) const {
    add(folder + "/01_more.cpp", R"(#include "naive_dft.hpp"
      #include "validate/step_test.hpp"
      using namespace fftbook;
      STEP_TEST("dft", "SECRET") {
        Signal in(2, 4217.0), out(2);
        ch01::dft(in, out, Direction::forward);
        CHECK(out[0].real() == 8434);
      })");
  }

  /// An answer to chapter 01 that runs `code` on the private test's input alone.
  [[nodiscard]] std::string answer_that_privately(const std::string& code) const {
    const std::string anchor = "const double scale =";
    return "#include <cstdio>\n#include <stdexcept>\n#include <string>\n" +
           answer(ch01, anchor, "if (in[0].real() > 4000 && n == 2) {" + code + "}\n" + anchor);
  }

  /// A student's entry in grades.json.
  [[nodiscard]] Json entry(const std::string& id) const {
    const Json grades = Json::parse(read_file(path("out/grades.json")));
    for (const Json& student : grades.at("students")) {
      if (student.at("student") == id) return student;
    }
    FAIL("there is no student " << id << " in " << read_file(path("out/grades.csv")));
    return {};
  }

  [[nodiscard]] std::string feedback(const std::string& id) const {
    return read_file(path("out/" + entry(id).at("feedback").get<std::string>()));
  }

  static bool has_sandbox() {
    return run_process({.arguments = {"bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"}})
        .succeeded();
  }
};

}  // namespace fftbook
