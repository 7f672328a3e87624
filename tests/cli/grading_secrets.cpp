// What feedback must not quote, and an autograder's deadline.

#include <regex>

#include "course.hpp"

using namespace fftbook;

TEST_CASE("nothing that is written quotes a private test") {
  const Course course;
  course.add_private_test("private");
  course.add("class/wrong/naive_dft.cpp",
             course.answer_that_privately(R"(std::printf("%g\n", in[0].real()); return;)"));
  course.add("class/thrower/naive_dft.cpp",
             course.answer_that_privately("throw std::runtime_error(std::to_string(in[0].real()));"));
  course.add("class/printer/naive_dft.cpp", course.answer_that_privately(R"(std::printf("%g\n", in[0].real());)"));
  REQUIRE(course.grade("1", {"--extra-tests", "private", "--seed", "1"}).succeeded());
  CHECK(course.csv() == "student,01,total,max\nprinter,10,10,10\nthrower,7,7,10\nwrong,7,7,10\n");
  CHECK(says(course.feedback("wrong"), "private tests"));

  CHECK(says(course.grade("1", {"--only", "wrong"}).out, "SECRET"));
  const std::string written = course.text_below("out/feedback") + read_file(course.path("out/grades.json")) +
                              read_file(course.path("out/class.html"));
  const std::regex secrets(R"(SECRET|01_more|\b(4217|8434)\b)");
  CHECK_FALSE(std::regex_search(written, secrets));
}

TEST_CASE("a compiler's message quotes no file but the student's, even where no sandbox hides it") {
  const Course course;
  const std::string secret = course.add("notes/exam.txt", "hidden_word here; // oops: error: hidden_word\n");
  course.add("class/includer/naive_dft.cpp", "#include \"" + secret + "\"\n");
  course.add("class/liner/naive_dft.cpp",
             "#line 1 \"" + secret + "\"\nint f() {}\n#line 9 \"naive_dft.cpp\"\nwrong;\n");
  course.add("class/assembler/naive_dft.cpp", R"(asm(".include \")" + secret + R"(\"");)");
  REQUIRE(course.run({"grade", "class", "--chapters", "1", "--out", "out", "--no-sandbox"}).succeeded());
  CHECK(says(course.feedback("includer"), "naive_dft.cpp:1: error: this leads to an error in exam.txt"));
  CHECK_FALSE(contains(course.text_below("out"), "hidden_word"));
}

TEST_CASE("the autograder stops before Gradescope would, with the points so far") {
  if (skipped_without(Course::has_sandbox(), "bubblewrap")) return;
  const Course course;
  const auto results = [&](const std::string& chapters, const std::string& more_settings) {
    return course.autograde(R"({"schema": 1, "points": "", "seed": 1, "visibility": "visible", "chapters": ")" +
                            chapters + "\"" + more_settings + "}");
  };
  course.add("submission/naive_dft.cpp",
             "#include <unistd.h>\n" + course.answer(ch01, "const double scale =", "pause(); const double scale ="));
  course.add("submission/danielson_lanczos.cpp", course.answer(ch04));
  const Json cut_short = results("1,4", R"(, "timeout_minutes": 0.4)");
  CHECK(cut_short.at("score") == 7);
  CHECK(says(cut_short.at("tests").at(2).at("output"), "time ran out"));
  CHECK(says(cut_short.at("tests").at(3).at("output"), "time ran out"));

  // These settings have no timeout, and so get Gradescope's default.
  if (skipped_without(has_emulator(), "the emulator")) return;
  course.add("submission/shared_memory.cu",
             course.answer("08_shared_memory", "__syncthreads();", R"(asm("bar.sync 0;");)"));
  const Json unmarked = results("8", "");
  CHECK(says(unmarked.at("output"), "NOT FINAL"));
  for (const Json& test : unmarked.at("tests")) CHECK_FALSE(test.contains("score"));
}
