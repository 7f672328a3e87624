// Whose a submission is. These hand in no code that needs running.

#include "course.hpp"

using namespace fftbook;

namespace {

std::string origin(const Course& course, const std::string& id) { return course.entry(id).at("submission"); }

}  // namespace

TEST_CASE("Moodle's folders are matched by name, whatever the accents and the order") {
  const Course course;
  course.add("roster.csv",
             "\xef\xbb\xbf"
             "First name;Surname;ID number;Email address\r\nJosé;Núñez;0012;jn@example.org\r\nŁukasz;O'Neil;0013;\r\n"
             "Ann;Lee;0014;\r\nAnn;Lee;0015;\r\n明;李;0016;\r\nAb;Sent;0017;\r\n;;;\r\n");
  course.add(
      "class/Nun\xcc\x83"
      "ez Jose_901_assignsubmission_file_/a.txt",
      "");
  course.add("class/Lukasz ONeil_902_assignsubmission_file/a.txt", "");
  course.add("class/Ann Lee_903_assignsubmission_file_/a.txt", "");
  course.add("class/李明_904_assignsubmission_file_/a.txt", "");
  course.add("class/stranger/a.txt", "");
  const Outcome outcome = course.grade("1", {"--roster", "roster.csv"});
  REQUIRE_MESSAGE(outcome.succeeded(), outcome.err);
  CHECK(contains(origin(course, "0012"), "_901_"));
  CHECK(contains(origin(course, "0013"), "_902_"));
  CHECK(contains(origin(course, "0016"), "_904_"));
  CHECK(course.entry("0017").at("absent") == true);
  CHECK(says(outcome.out, "Ann Lee_903: This could be 0014 or 0015"));
  CHECK(says(outcome.out, "stranger: This matches nobody"));
  CHECK(says(outcome.out, "Absent: 0014 (Ann Lee), 0015 (Ann Lee), 0017 (Ab Sent)"));
}

TEST_CASE("Canvas's files are matched by number, and of two submissions the later is named and taken") {
  const Course course;
  course.add("roster.csv",
             "Student,ID,SIS User ID,Section\n    Points Possible,,,\n\"Lee, Ann\",71,s14,A\n\"Lee, Ann\",72,s15,A\n");
  course.add("class/leeann_72_5001_naive_dft.cpp", course.answer(ch01));
  course.add("work/naive_dft.cpp", course.answer(ch01));
  course.zip("work", "class/leeann_LATE_71_10002_work-1.zip");
  course.add("work/naive_dft.cpp", read_file(course.exercise(ch01)));
  course.zip("work", "class/leeann_71_9001_work.zip");
  const Outcome outcome = course.grade("1", {"--roster", "roster.csv"});
  CHECK(read_file(course.path("out/grades.csv")) == "student,01,total,max\ns14,10,10,10\ns15,10,10,10\n");
  CHECK(says(outcome.out, "leeann_LATE_71_10002_work-1.zip was taken"));
  CHECK(says(outcome.out, "marked late"));
}

TEST_CASE("a roster that cannot be used says why") {
  const Course course;
  course.add("class/a/notes.txt", "");
  const auto refusal = [&](const std::string& roster) {
    course.add("roster.csv", roster);
    return course.grade("1", {"--roster", "roster.csv"}).err;
  };
  CHECK(says(refusal("Ann Lee,14\n"), "no heading row"));
  CHECK(says(refusal("id,name\n"), "no students"));
  CHECK(says(refusal("id,name\n1,Ann\n1,Bo\n"), "the id 1 twice"));
  CHECK(says(refusal("id,name\n,Ann\n"), "Ann has no id"));
}

TEST_CASE("a roster reads the same in each encoding, and with any text between quotes") {
  const Course course;
  course.add("class/Jose Nunez/notes.txt", "");
  std::string utf16 = "\xff\xfe";
  for (const char letter : std::string("id\tname\r\n7\tJos\xe9 N\xfa\xf1"
                                       "ez\r\n"))
    utf16 += {letter, '\0'};
  for (const std::string& roster :
       {utf16,
        std::string("id;name\r\n7;Jos\xe9 N\xfa\xf1"
                    "ez\r\n"),
        std::string("Class list, autumn\rid,note,name\r7,\"a \"\"b\"\",\nc; d\",José Núñez\r")}) {
    course.add("roster.csv", roster);
    const Outcome outcome = course.grade("1", {"--roster", "roster.csv"});
    REQUIRE_MESSAGE(outcome.succeeded(), outcome.err);
    CHECK(course.csv() == "student,01,total,max\n7,0,0,10\n");
    CHECK(course.entry("7").at("name") == "José Núñez");
  }
}
