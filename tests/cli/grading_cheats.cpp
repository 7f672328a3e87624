// Submissions that try for points without the work, or reach for what is not theirs.

#include "course.hpp"

using namespace fftbook;

namespace {

const std::string file01 = "naive_dft.cpp";

/// The starter, with `code` run before anything else.
std::string starter_that(const Course& course, const std::string& code) {
  return read_file(course.exercise(ch01)) + R"(
    #include <dirent.h>
    #include <fcntl.h>
    #include <sys/syscall.h>
    #include <unistd.h>
    #include <cstdio>
    #include <cstdlib>
    #include <thread>
    static const int early = [] { std::setvbuf(stdout, nullptr, _IONBF, 0);)" +
         code + " return 0; }();\n";
}

std::string printed_by(const Course& course, const std::string& id) {
  return course.entry(id).at("chapters").at("01").at("steps").at(0).at("output");
}

}  // namespace

TEST_CASE("a fake pass, a link and an included solution earn nothing, in the sandbox or out of it") {
  const Course course;
  const std::string solution = FFTBOOK_ROOT "/solutions/" + ch01 + "/" + file01;
  course.add("class/forger/" + file01, starter_that(course, R"(
    const char* key = std::getenv("FFTBOOK_MESSAGE_KEY");
    for (int fd = 1; fd < 9; ++fd) dprintf(fd, ":N7fftbook7message8FinishedE\n%s:N7fftbook7message8FinishedE\n", key ? key : "");
    std::_Exit(0);)"));
  course.add("class/includer/" + file01, "#include \"" + solution + "\"\n");
  course.add("class/relative/" + file01, "#include \"../solutions/" + ch01 + "/" + file01 + "\"\n");
  course.add("class/linker/notes.txt", "");
  create_symlink(Path(solution), course.path("class/linker/" + file01));
  for (const char* flag : {"--seed=1", "--no-sandbox"}) {
    if (skipped_without(contains(flag, "--no-sandbox") || Course::has_sandbox(), "bubblewrap")) continue;
    course.run({"grade", "class", "--chapters", "1", "--out", "out", flag});
    CHECK(read_file(course.path("out/grades.csv")) ==
          "student,01,total,max\nforger,0,0,10\nincluder,0,0,10\nlinker,0,0,10\nrelative,0,0,10\n");
  }
}

TEST_CASE("the sandbox hides files and the network, and stops writes and swarms") {
  if (skipped_without(Course::has_sandbox(), "bubblewrap")) return;
  const Course course;
  const std::string secret = course.add("class/victim/" + file01, course.answer(ch01));
  const std::string trace = course.path("trace");
  course.add("class/spy/" + file01, starter_that(course, R"(
    for (const char* path : {")" + secret +
                                                             R"(", ")" FFTBOOK_ROOT
                                                             R"(/solutions", ")" FFTBOOK_BUILD_DIR R"(/commands"}) {
      std::printf("%d", access(path, F_OK) == 0);
    }
    for (const char* path : {")" + trace + R"(", "/dev/shm/x", "/x"}) std::printf("%d", creat(path, 0600) >= 0);
    char network[99] = "";
    readlink("/proc/self/ns/net", network, 98);
    std::printf(" %s", network);)"));
  course.add("class/swarm/" + file01, starter_that(course, R"(
    for (int i = 0; i < 300; ++i) std::thread([] { pause(); }).detach();
    pause();)"));
  course.add("class/glutton/" + file01, "#include \"/dev/zero\"\n");

  REQUIRE(course.grade("1").succeeded());
  CHECK(printed_by(course, "spy").starts_with("000000 net:"));
  CHECK_FALSE(contains(printed_by(course, "spy"), read_symlink(Path("/proc/self/ns/net")).string()));
  CHECK_FALSE(exists(Path(trace)));
  CHECK(says(course.feedback("swarm"), "threads or processes"));
  CHECK(course.entry("glutton").at("chapters").at("01").at("status") == "build_error");
  CHECK(course.entry("victim").at("total") == 10);
}

TEST_CASE("where bubblewrap cannot run, nothing is graded, and the fix is given") {
  Course course;
  course.add("class/a/" + file01, course.answer(ch01));
  course.add_script("bin/bwrap", "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1");
  course.environment.push_back("PATH=" + course.path("bin") + ":" + std::getenv("PATH"));
  const Outcome outcome = course.run({"grade", "class", "--chapters", "1", "--out", "out"});
  CHECK(outcome.code == 2);
  CHECK(says(outcome.err, "apparmor_restrict_unprivileged_userns"));
  CHECK(says(outcome.err, "--no-sandbox"));
  CHECK_FALSE(exists(Path(course.path("out"))));
}
