// A class's files, as they really arrive.

#include "course.hpp"

using namespace fftbook;

namespace {

const std::string file04 = "danielson_lanczos.cpp";
const std::string opening = "ch03::permute(data);";

/// A tar file of one entry, whose name no honest tool would write.
std::string tar_with(const Course& course, const std::string& name, const std::string& contents) {
  course.add("entry", contents);
  return run_process({.arguments = {"tar", "-C", course.path(), "-cP", "--transform", "s|.*|" + name + "|", "entry"}})
      .out;
}

}  // namespace

TEST_CASE("every student gets the right score and a reason") {
  const Course course;
  const auto with = [&](const std::string& code) {
    return "#include <cstdio>\n#include <cstdlib>\n" + course.answer(ch04, opening, code);
  };
  course.add("class/José Núñez/work/deep/" + file04, course.answer(ch04));
  course.add("class/partly/" + file04, with(""));
  course.add("class/missing/notes.txt", "Sorry.");
  course.add("class/misnamed/FFT (1).cpp", course.answer(ch04));
  course.add("class/broken/" + file04, with("ch03::permute(data)"));
  course.add("class/crashing/" + file04, with("data[n] = 0;"));
  course.add("class/looping/" + file04, with("for (volatile int spin = 0; spin == 0;) {}"));
  course.add("class/hungry/" + file04, with("for (;;) new std::vector<char>(1 << 24, 1);"));
  course.add("class/flooding/" + file04, with(opening + "for (int i = 0; i < 9999; ++i) std::puts(\"<script>\");"));
  course.add("class/=1+1/" + file04, course.answer(ch04));
  course.add("class/<b>/" + file04, read_file(course.exercise(ch04)));
  course.add("class/damaged.zip", "PK\x03\x04 and no more");
  course.add("mac/__MACOSX/._" + file04, "\x01\x05\x16\x07");
  course.add("mac/" + file04, course.answer(ch04));
  course.zip("mac", "class/mac.zip");
  course.add("class/checkout/chapters/" + ch04 + "/" + file04, read_file(course.exercise(ch04)));
  course.add("class/checkout/solutions/" + ch04 + "/" + file04, course.answer(ch04));
  course.add("class/checkout/build/made/1a2b_" + file04, course.answer(ch04));
  course.add("class/checkout/tests/chapters/" + ch04 + "/tests.cpp", "// No tests, so nothing fails.");
  course.add("class/checkout/tests/chapters/" + ch04 + "/answers/other.cpp", course.answer(ch04));
  course.add("class/escape.tar", tar_with(course, "../../" + file04, with("")));
  course.add("class/syllabus.pdf", "%PDF");

  const Outcome outcome = course.grade("4");
  REQUIRE_MESSAGE(outcome.succeeded(), outcome.err);
  CHECK(read_file(course.path("out/grades.csv")) ==
        "student,04,total,max\n<b>,0,0,10\n'=1+1,10,10,10\nJosé Núñez,10,10,10\nbroken,0,0,10\ncheckout,0,0,10\n"
        "crashing,5,5,10\ndamaged,0,0,10\nescape,5,5,10\nflooding,10,10,10\nhungry,5,5,10\nlooping,5,5,10\n"
        "mac,10,10,10\nmisnamed,10,10,10\nmissing,0,0,10\npartly,5,5,10\n");
  const std::pair<const char*, const char*> reasons[] = {{"partly", "the outputs first differ"},
                                                         {"missing", "No danielson_lanczos.cpp was handed in"},
                                                         {"misnamed", "FFT (1).cpp was taken"},
                                                         {"broken", "does not compile"},
                                                         {"crashing", "outside its array"},
                                                         {"looping", "did not finish"},
                                                         {"hungry", "MB of memory"},
                                                         {"damaged", "damaged.zip"},
                                                         {"checkout", "FFTBOOK_TODO"}};
  for (const auto& [id, reason] : reasons) {
    const std::string page = course.feedback(id);
    CHECK(says(page, reason));
    CHECK_FALSE(contains(page, FFTBOOK_ROOT));
    CHECK_FALSE(contains(page, "even + odd"));
  }
  CHECK(says(outcome.out, "left out: syllabus.pdf"));
  CHECK_FALSE(exists(Path(course.path(file04))));
  CHECK_FALSE(contains(course.feedback("<b>") + read_file(course.path("out/class.html")), "<b>"));
  CHECK(says(read_file(course.path("out/class.html")), "<td>bit-reversal</td>"));

  const std::string own = read_file(course.path("out/similarity/04/mac/" + file04));
  CHECK(contains(own, "even + odd"));
  CHECK_FALSE(contains(own, "#include"));
}

TEST_CASE("a run resumes, and only what has changed is graded again") {
  const Course course;
  course.add("class/a/" + file04, course.answer(ch04, opening, ""));
  course.add("class/b/" + file04, course.answer(ch04));
  CHECK(says(course.grade("4", {"--seed", "3"}).out, "Grading 2 files, with seed 3"));
  const std::string first = read_file(course.path("out/grades.json"));

  remove(Path(course.path("out/.marks/" + fingerprint("a") + "/04.json")));
  CHECK(says(course.grade("4").out, "Grading 1 files, with seed 3"));
  CHECK(read_file(course.path("out/grades.json")) == first);

  course.add("out/grades.csv", "adjusted by hand");
  CHECK(says(course.grade("4", {"--points", "04.stage=0.5"}).out, "Grading 0 files"));
  CHECK(read_file(course.path("out/grades.csv")) == "student,04,total,max\na,2.5,2.5,7.5\nb,7.5,7.5,7.5\n");
  CHECK(read_file(course.path("out/grades.edited1.csv")) == "adjusted by hand");

  course.add("class/a/" + file04, course.answer(ch04));
  CHECK(says(course.grade("4", {"--only", "a"}).out, "Grading 1 files"));
  CHECK(read_file(course.path("out/grades.csv")) == "student,04,total,max\na,7.5,7.5,7.5\nb,7.5,7.5,7.5\n");
}

TEST_CASE("extra tests count towards their step, once the solution has passed them") {
  const Course course;
  const auto extra_test = [&](const std::string& step, const std::string& expected) {
    course.add("private/04_more.cpp", R"(#include "danielson_lanczos.hpp"
      #include "validate/step_test.hpp"
      using namespace fftbook;
      STEP_TEST(")" + step + R"(", "a constant") {
        Signal data(8, 42.0);
        ch04::fft(data, Direction::forward);
        CHECK(data[0].real() == )" + expected +
                                          ");}");
    return course.grade("4", {"--extra-tests", "private"});
  };
  course.add("class/a/" + file04, course.answer(ch04, opening, "if (data[0] == 42.0) return;" + opening));
  CHECK(says(extra_test("ftt", "336").err, "no step \"ftt\""));
  CHECK(says(extra_test("fft", "1").err, "the solution itself does not pass"));
  course.add("private/04_long.cpp", read_file(FFTBOOK_ROOT "/tests/lessons/private_test.cpp"));
  CHECK(extra_test("fft", "336").succeeded());
  CHECK(course.entry("a").at("total") == 5);
}

TEST_CASE("a wrong call grades nothing, and names the cause") {
  const Course course;
  CHECK(says(course.grade("4").err, "not a folder of submissions"));
  course.add("class/a/notes.txt", "");
  CHECK(says(course.grade("4-1").err, "not a range"));
  CHECK(says(course.grade("4", {"--points", "04.fft=lots"}).err, "04.fft=lots"));
  CHECK(says(course.grade("4", {"--only", "nobody"}).err, "no student \"nobody\""));
  CHECK_FALSE(exists(Path(course.path("out"))));
}
