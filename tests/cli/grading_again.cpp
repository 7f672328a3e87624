// A second run into the same folder loses no setting, no grade and no privacy.

#include "course.hpp"

using namespace fftbook;

namespace {

bool is_private(const std::string& path) {
  using std::filesystem::perms;
  return (status(Path(path)).permissions() & (perms::group_all | perms::others_all)) == perms::none;
}

/// Makes the output folder as it was before settings were kept, and its verdicts those of other tests.
void forget_settings(const Course& course) {
  Json state = Json::parse(read_file(course.path("out/.marks/state.json")));
  state.erase("settings");
  course.add("out/.marks/state.json", state.dump());
  remove(Path(course.path("out/.marks/grades.json")));
  for (const Path& path : std::filesystem::recursive_directory_iterator(course.path("out/.marks"))) {
    if (path.filename() != "01.json") continue;
    Json stored = Json::parse(read_file(path));
    stored["edition"] = "0123456789abcdef";
    stored["verdict"].erase("hides_private_tests");
    write_file(path, stored.dump());
  }
}

}  // namespace

TEST_CASE("settings are kept until a flag changes them, and grades that do not record theirs are not changed") {
  const Course course;
  course.add("class/Ann Lee/naive_dft.cpp", course.answer_that_privately("return;"));
  course.add("roster.csv", "id,name\ns1,Ann Lee\n");
  course.add_private_test("private");
  const std::string marks = "student,01,total,max\ns1,7,7,12\n";
  REQUIRE(
      course.grade("1", {"--points", "01.dft=5", "--extra-tests", "private", "--roster", "roster.csv"}).succeeded());
  REQUIRE(course.csv() == marks);
  CHECK(says(course.grade("1").out, "Grading 0 files"));
  CHECK(course.csv() == marks);

  rename(Path(course.path("private")), course.path("moved"));
  CHECK(says(course.grade("1").err, "--extra-tests private, which is no longer there"));

  forget_settings(course);
  CHECK(says(course.grade("1").err, "were made with --roster"));
  CHECK(says(course.grade("1", {"--roster", "roster.csv"}).err, "01.dft of s1"));
  CHECK(says(course.grade("1").err, "01.dft of s1"));
  CHECK(course.csv() == marks);

  CHECK(says(course.grade("1", {"--extra-tests", "none"}).out, "s1, chapter 01: 7 → 12"));
  CHECK(read_file(course.path("out/earlier/1/grades.csv")) == marks);
  CHECK(course.grade("1", {"--points", "none", "--roster", "none"}).succeeded());
  CHECK(course.csv() == "student,01,total,max\nAnn Lee,10,10,10\n");
}

TEST_CASE("other chapters or another section do not replace the grades, and every output stays private") {
  const Course course;
  course.add("class/ann/naive_dft.cpp", course.answer(ch01));
  REQUIRE(course.grade("1").succeeded());
  const std::string marks = course.csv();
  CHECK(says(course.grade("2").err, "leaves out: 01"));

  const auto other_section = [&](const std::string& id) {
    remove_all(Path(course.path("other")));
    course.add("other/" + id + "/naive_dft.cpp", "");
    return course.run({"grade", "other", "--out", "out", "--no-sandbox"}).err;
  };
  CHECK(says(other_section("bo"), "work that is not in other: chapter 01 of ann"));
  CHECK(says(other_section("ann"), "has other files for chapter 01 of ann"));
  CHECK(course.csv() == marks);

  course.add("out/grades.csv", "adjusted by hand");
  remove(Path(course.path("out/grades.json")));
  remove_all(Path(course.path("out/feedback")));
  CHECK(course.grade("1-2").succeeded());
  for (const char* name : {"grades.edited1.csv", "grades.json", "feedback", "feedback/ann.html", ".marks"})
    CHECK_MESSAGE(is_private(course.path("out/") + name), name);

  remove_all(Path(course.path("class/ann")));
  course.add("class/bo/notes.txt", "");
  CHECK(course.grade("1-2").code == 2);
  CHECK(course.grade("3", {"--replace"}).succeeded());
  CHECK(course.csv() == "student,03,total,max\nbo,0,0,10\n");
  CHECK(read_file(course.path("out/earlier/1/grades.csv")) == "student,01,02,total,max\nann,10,0,10,20\n");
  CHECK(exists(Path(course.path("out/earlier/1/feedback/ann.html"))));
  CHECK_FALSE(exists(Path(course.path("out/feedback/ann.html"))));
  CHECK(says(other_section("cy"), "students who are not in other: bo"));
}

TEST_CASE("a process that the system killed leaves the mark empty, even in a stored verdict, and is tried again") {
  const Course course;
  course.add("class/ann/naive_dft.cpp", course.answer(ch01));
  // As the first process in its sandbox it would be immune, so it runs in none.
  const std::string trigger = course.add("kill", "");
  course.add("class/bo/naive_dft.cpp", "#include <csignal>\n#include <cstdio>\n" +
                                           course.answer(ch01, "Complex sum = 0;",
                                                         "static const bool dies = std::fopen(\"" + trigger +
                                                             "\", \"r\") != nullptr;"
                                                             "if (dies) std::raise(SIGKILL); Complex sum = 0;"));
  const auto grade = [&](Strings flags) {
    flags.insert(flags.begin(), {"grade", "class", "--chapters", "1", "--out", "out", "--no-sandbox"});
    return course.run(flags);
  };
  const std::string gap = "student,01,total,max\nann,10,10,10\nbo,,,10\n";
  CHECK(grade({}).code == 2);
  CHECK(course.csv() == gap);

  const std::string name = course.path("out/.marks/" + fingerprint("bo") + "/01.json");
  Json stored = Json::parse(read_file(name));
  for (Json& step : stored["verdict"]["steps"]) {
    step["status"] = "build_error";
    step["message"] = "The file does not compile.\nc++: fatal error: Killed signal terminated program cc1plus";
  }
  write_file(name, stored.dump());
  CHECK(grade({"--only", "ann"}).code == 2);
  CHECK(course.csv() == gap);

  remove(Path(trigger));
  CHECK(says(grade({}).out, "Grading 1 files"));
  CHECK(course.csv() == "student,01,total,max\nann,10,10,10\nbo,10,10,10\n");
}
