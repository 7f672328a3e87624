#include "course.hpp"

using namespace fftbook;

TEST_CASE("a student can work in a hand-out, and hand the work in") {
  const Course course;
  REQUIRE(course.run({"init", "w", "--solutions", "none"}).succeeded());
  const auto fftbook = [&](Strings arguments) {
    arguments.insert(arguments.begin(), {"env", "-u", "FFTBOOK_BUILD_DIR", "-C", course.path("w"), "./fftbook"});
    const Outcome outcome = run_process({.arguments = arguments});
    return outcome.out + outcome.err;
  };
  course.add("w/chapters/02_recursive_fft/recursive_fft.cpp", course.answer("02_recursive_fft"));
  CHECK(says(fftbook({"check", "2"}), "the step twiddle of chapter 01"));
  course.add("w/chapters/" + ch01 + "/naive_dft.cpp", "nonsense");
  CHECK(says(fftbook({"check", "2"}), "your own chapters/01_naive_dft/naive_dft.cpp, which does not compile"));
  course.add("w/chapters/" + ch01 + "/naive_dft.cpp", course.answer(ch01));
  CHECK(says(fftbook({"compare", "2"}), "yours ÷ FFTW"));
  CHECK(says(fftbook({"compare", "2", "--diff"}), "no solution to chapter 02"));
  CHECK(says(fftbook({"reset", "1"}), "is the starter"));

  course.add("class/.keep", "");
  CHECK(says(fftbook({"submit", "--chapters", "1-2", "--out", "../class/ann.zip"}), "01 The naive DFT not started"));
  REQUIRE(course.grade("1-2").succeeded());
  CHECK(read_file(course.path("out/grades.csv")) == "student,01,02,total,max\nann,0,10,10,20\n");
}
