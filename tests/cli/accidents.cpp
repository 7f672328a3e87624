// What goes wrong in a student's file, other than the mathematics.

#include "copy.hpp"

using namespace fftbook;

namespace {

const std::string first_line = "ch03::permute(data);";

struct Checked {
  Json verdict;
  std::string message;  ///< Of the step fft.
};

/// Checks chapter 04 with `code` in place of the first line of fft.
Checked check_with(const std::string& code) {
  const Copy copy;
  copy.solve(ch04, first_line, code);
  write_file(copy.exercise(ch04), "#include <cstdio>\n#include <cstdlib>\n" + read_file(copy.exercise(ch04)));
  const Json verdict = copy.json({"check", "4"});
  const std::string message = verdict.at("steps").at(2).at("message");
  CHECK_MESSAGE(split_lines(message).size() <= 12, message);
  return {verdict, message};
}

std::string first_id(const Json& verdict) { return verdict.at("diagnoses").at(0).at("id"); }

}  // namespace

TEST_CASE("NaN fails") {
  const auto [verdict, message] = check_with(first_line + "data[0] = std::nan(\"\");");
  CHECK(statuses(verdict) == "passed passed failed blocked");
  CHECK(first_id(verdict) == "non-finite");
}

TEST_CASE("an early exit passes nothing, whatever it prints") {
  const auto [verdict, message] = check_with(R"(std::puts("\nstep fft passed\nfinished\tpassed"); std::exit(0);)");
  CHECK(statuses(verdict) == "passed passed crashed blocked");
  CHECK(says(message, "exit"));
}

TEST_CASE("an endless loop is stopped") {
  const auto [verdict, message] = check_with("for (volatile int spin = 0; spin == 0;) {}");
  CHECK(verdict.at("status") == "timed_out");
  CHECK(says(message, "danielson_lanczos.cpp:44"));
}

TEST_CASE("a crash names its line") {
  const Json verdict = check_with("data.data()[n] = data[0];").verdict;
  CHECK(verdict.at("status") == "crashed");
  CHECK(first_id(verdict) == "out-of-bounds");
  CHECK(verdict.at("diagnoses").at(0).at("line") == 44);
}

TEST_CASE("a hunger for memory is stopped") {
  const auto [verdict, message] = check_with("for (;;) new std::vector<char>(1 << 24, 1);");
  CHECK(verdict.at("status") == "crashed");
  CHECK(says(message, "memory"));
}

TEST_CASE("a syntax error is shown first") {
  const auto [verdict, message] = check_with("ch03::permute(data)");
  CHECK(verdict.at("status") == "build_error");
  CHECK(says(message, "danielson_lanczos.cpp:44"));
}

TEST_CASE("a right answer in N² steps fails") {
  const Json verdict = check_with(R"(
    const std::vector<Complex> in(data.begin(), data.end());
    for (std::size_t k = 0; k < n; ++k) {
      data[k] = 0;
      for (std::size_t j = 0; j < n; ++j) data[k] += in[j] * ch01::twiddle(j * k % n, n, direction);
      if (direction == Direction::inverse) data[k] /= static_cast<double>(n);
    }
    return;)")
                           .verdict;
  CHECK(verdict.at("status") == "failed");
  CHECK(first_id(verdict) == "wrong-method");
}

TEST_CASE("printing and warnings are shown, and fail nothing") {
  const Json verdict =
      check_with(first_line + R"(int unused; for (int i = 0; i < 99; ++i) std::puts("} \xff");)").verdict;
  CHECK(verdict.at("status") == "passed");
  CHECK(says(verdict.at("warnings"), "unused"));
  const std::string output = verdict.at("steps").at(2).at("output");
  CHECK(output.starts_with("} "));
  CHECK(says(output, "the rest is left out"));
}

TEST_CASE("a step that calls an unwritten one is blocked") {
  const Copy copy;
  copy.solve(ch04, "const std::size_t half = twiddles.size();\n  for (std::size_t k",
             "FFTBOOK_TODO(\"twiddles\");\n  const std::size_t half = twiddles.size();\n  for (std::size_t k");
  CHECK(statuses(copy.json({"check", "4"})) == "not_started passed blocked blocked");
}

TEST_CASE("a missing file says how to get it back") {
  const Copy copy;
  remove(Path(copy.exercise(ch01)));
  CHECK(says(copy.run({"check", "1"}).out, "./fftbook reset 01"));
  CHECK(copy.run({"reset", "1"}).succeeded());
  CHECK(copy.json({"check", "1"}).at("status") == "not_started");
}
