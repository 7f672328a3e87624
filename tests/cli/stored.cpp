// Nothing that a student has stored is lost.

#include "course.hpp"

using namespace fftbook;

namespace {

Json standing(const Copy& copy) { return copy.json({"list"}).at("chapters").at(0); }

}  // namespace

TEST_CASE("reset keeps every version, and undo keeps what it replaces") {
  const Copy copy;
  const std::string starter = read_file(copy.exercise(ch01));
  const auto backup = [&](const char* number) {
    return read_file(copy.path(".fftbook/backups/v1/" + ch01 + "/" + number + "-naive_dft.cpp"));
  };
  for (const std::string work : {"// first\r\n", "// second"}) {
    write_file(copy.exercise(ch01), work);
    CHECK(copy.run({"reset", "1"}).succeeded());
    CHECK(read_file(copy.exercise(ch01)) == starter);
  }
  CHECK(copy.run({"reset", "1"}).succeeded());  // A starter is not worth a backup, which would hide the real one.
  write_file(copy.exercise(ch01), "// third");
  CHECK(copy.run({"reset", "1", "--undo"}).succeeded());
  CHECK(read_file(copy.exercise(ch01)) == "// second");
  CHECK(backup("0001") == "// first\r\n");
  CHECK(backup("0003") == "// third");
}

TEST_CASE("reset does nothing if it cannot make the backup, or is not told the chapter") {
  const Copy copy;
  write_file(copy.exercise(ch01), "// mine");
  CHECK(copy.run({"reset"}).code == 2);
  CHECK(says(copy.run({"reset", "1", "--undo"}).err, "no backup"));
  copy.add(".fftbook/backups", "a file in the way");
  CHECK(copy.run({"reset", "1"}).code == 2);
  CHECK(read_file(copy.exercise(ch01)) == "// mine");
}

TEST_CASE("progress follows the student's own file alone") {
  const Copy copy;
  CHECK(copy.run({"check", "1", "--solution"}).succeeded());
  CHECK(standing(copy).at("status") == "not_started");

  copy.solve(ch01);
  const Outcome welcome = copy.run({});
  CHECK(welcome.succeeded());
  CHECK(says(welcome.out, "Edit chapters/02_recursive_fft/recursive_fft.cpp"));
  CHECK(standing(copy).at("status") == "passed");

  copy.solve(ch01, "// END STEP", "// END");
  CHECK(standing(copy).at("edited") == true);
}

TEST_CASE("progress in schema 1 opens whole") {
  const Copy copy;
  write_file(copy.exercise(ch01), "a");
  copy.add(".fftbook/progress.json", R"({"schema": 1, "chapters": {"01": {"status": "failed",
    "source": "af63dc4c8601ec8c", "steps": {"twiddle": "passed", "bin": "failed"}, "hints": {"bin": 1}}}})");
  CHECK(standing(copy).at("steps_done") == 1);
  CHECK(standing(copy).at("edited") == false);
  CHECK(says(copy.run({"hint", "1", "--step", "bin"}).out, "hint 2 of 3"));
}

TEST_CASE("the progress and the backup that version 0.1.0 stored open whole") {
  const Copy copy;
  write_file(copy.exercise(ch01), released_sample("naive_dft.cpp.txt"));
  copy.add(".fftbook/progress.json", released_sample("progress.json"));
  copy.add(".fftbook/backups/v1/" + ch01 + "/0001-naive_dft.cpp", released_sample("0001-naive_dft.cpp.txt"));
  CHECK(standing(copy).at("status") == "failed");
  CHECK(standing(copy).at("steps_done") == 1);
  CHECK(standing(copy).at("edited") == false);
  CHECK(says(copy.run({"hint", "1", "--step", "bin"}).out, "hint 2 of 3"));
  CHECK(copy.run({"reset", "1", "--undo"}).succeeded());
  CHECK(read_file(copy.exercise(ch01)) == "// My first try.\n");
}

TEST_CASE("the record of a hand-out that version 0.1.0 made tells its files from edited ones") {
  const Course course;
  const std::string moved = "common/pictures/CMakeLists.txt";
  const std::string changed = "common/core/CMakeLists.txt";
  for (const std::string& name : {moved, changed}) course.add("w/" + name, released_sample("handout/" + name));
  course.add("w/.workbook.json", released_sample("handout/workbook.json"));
  const std::string exercise = course.add("w/chapters/" + ch01 + "/naive_dft.cpp", "// my work");
  REQUIRE(course.run({"init", "w"}).succeeded());
  CHECK(read_file(exercise) == "// my work");
  CHECK(read_file(course.path("w/" + changed)) == read_file(FFTBOOK_ROOT "/" + changed));
  CHECK_FALSE(exists(Path(course.path("w/common/pictures"))));
  CHECK_FALSE(exists(Path(course.path("w/.fftbook/backups"))));
}

TEST_CASE("damaged progress is set aside, and newer progress is left alone") {
  const Copy copy;
  copy.add(".fftbook/progress.json", R"({"schema": 1, "chap)");
  const Outcome outcome = copy.run({"list"});
  CHECK(outcome.succeeded());
  CHECK(says(outcome.err, "damaged"));
  CHECK(read_file(copy.path(".fftbook/progress.json.damaged1")) == R"({"schema": 1, "chap)");

  copy.add(".fftbook/progress.json", R"({"schema": 2})");
  CHECK(says(copy.run({"list"}).err, "newer version"));
  CHECK(read_file(copy.path(".fftbook/progress.json")) == R"({"schema": 2})");
}
