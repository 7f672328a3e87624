// Submissions and grades from an older version of the workbook.

#include "course.hpp"

using namespace fftbook;

namespace {

/// The class that version 0.1.0 graded. Ann's file no longer builds.
void add_released_class(const Course& course) {
  course.add("class/ann.zip", released_sample("submission.zip"));
  course.add("class/bo/naive_dft.cpp", released_sample("naive_dft.cpp.txt"));
  const Path grades = FFTBOOK_ROOT "/tests/cli/released/grades";
  std::filesystem::copy(grades, course.path("out"), std::filesystem::copy_options::recursive);
  rename(Path(course.path("out/marks")), course.path("out/.marks"));
}

}  // namespace

TEST_CASE("the grades of version 0.1.0 open whole, and a file that no longer builds keeps its mark") {
  const Course course;
  add_released_class(course);
  SUBCASE("with .marks/") {}
  SUBCASE("with grades.json alone") { remove_all(Path(course.path("out/.marks"))); }
  const Outcome outcome = course.grade("1");
  REQUIRE_MESSAGE(outcome.succeeded(), outcome.err);
  CHECK(says(outcome.out, "--points 01.twiddle=4.5"));
  CHECK(says(outcome.out, "Grading 2 files, with seed 7"));
  CHECK(says(outcome.out, "CHANGELOG.md says how to upgrade it. It keeps its earlier mark."));
  CHECK(says(course.feedback("ann"), "CHANGELOG.md"));
  CHECK_FALSE(contains(course.feedback("bo"), "CHANGELOG.md"));
  CHECK(course.csv() == released_sample("grades/grades.csv"));
  CHECK_FALSE(exists(Path(course.path("out/earlier"))));
  CHECK(says(course.grade("1").out, "Grading 0 files"));
  CHECK(course.csv() == released_sample("grades/grades.csv"));
}

TEST_CASE("a file that does not build gets 0 only where an older version cannot be the cause") {
  const Course course;
  const std::string broken = "#error\n";
  const std::string place = "/chapters/" + ch01 + "/naive_dft.cpp";
  course.add("class/old_zip.zip", released_sample("submission.zip"));
  for (const std::string id : {"old_unpacked", "old_workbook", "old_record", "new_workbook", "upgraded"})
    course.add(("class/" + id).append(place), broken);
  course.add("class/old_workbook/CMakeLists.txt", "project(fftbook VERSION 0.1.0 LANGUAGES CXX)\n");
  course.add("class/old_record/fftbook-version.txt", "0.1.9\n");
  course.add("class/new_workbook/CMakeLists.txt", read_file(FFTBOOK_ROOT "/CMakeLists.txt"));
  course.add("class/upgraded/chapters/15_gpu_registers/gpu_registers.cu.bak", "");
  course.add("class/loose/naive_dft.cpp", broken);
  const Copy student;
  write_file(student.exercise(ch01), broken);
  REQUIRE(student.run({"submit", "--chapters", "1", "--out", course.path("class/new_zip.zip")}).succeeded());

  const Outcome outcome = course.grade("1");
  CHECK(outcome.code == 2);
  CHECK(says(outcome.err, "old_zip, chapter 01: This file is from an older version"));
  CHECK(says(course.feedback("old_zip"), "CHANGELOG.md"));
  CHECK(course.csv() ==
        "student,01,total,max\nloose,0,0,10\nnew_workbook,0,0,10\nnew_zip,0,0,10\nold_record,,,10\n"
        "old_unpacked,,,10\nold_workbook,,,10\nold_zip,,,10\nupgraded,0,0,10\n");
}

TEST_CASE("a loose file of chapter 15 is older if it has the old names") {
  if (skipped_without(has_emulator(), "the emulator")) return;
  const Course course;
  course.add("class/old/gpu_registers.cu", "#error\nHand<float2, 8, 8> hand;\n");
  course.add("class/upgraded/gpu_registers.cu", "#error\nThreadData<float2, 8, 8> data;\n");
  const Outcome outcome = course.grade("15");
  CHECK(outcome.code == 2);
  CHECK_FALSE(contains(outcome.err, "--backend gpu"));
  CHECK(course.csv() == "student,15,total,max\nold,,,10\nupgraded,0,0,10\n");
}

TEST_CASE("the autograder opens the settings of version 0.1.0, and gives an older file no score") {
  if (skipped_without(Course::has_sandbox(), "bubblewrap")) return;
  const Course course;
  const std::string settings = released_sample("gradescope_settings.json");
  course.add("submission/submission.zip", released_sample("submission.zip"));
  const Json older = course.autograde(settings);
  CHECK(says(older.at("output"), "NOT FINAL"));
  CHECK(says(older.at("output"), "CHANGELOG.md"));
  for (const Json& test : older.at("tests")) CHECK_FALSE(test.contains("score"));

  remove(Path(course.path("submission/submission.zip")));
  course.add("submission/naive_dft.cpp", released_sample("naive_dft.cpp.txt"));
  const Json results = course.autograde(settings);
  CHECK(results.at("score") == 4.5);
  CHECK(results.at("tests").at(0).at("visibility") == "after_due_date");
}
