// Chapter 19's ranks, in the sandbox where there is one.

#include <fmt/format.h>
#include <unistd.h>

#include "core/error.hpp"
#include "course.hpp"

using namespace fftbook;

namespace {

std::size_t processes_named(const std::string& name) {
  std::size_t count = 0;
  for (const Path& process : std::filesystem::directory_iterator("/proc")) {
    try {
      const std::string status = read_file(process / "stat");
      if (contains(status, "(" + name + ") ") && !contains(status, ") Z ")) ++count;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it is no process, or it has just ended.
    }
  }
  return count;
}

}  // namespace

TEST_CASE("a deadlock is a time-out that names its line, and leaves no rank running") {
  const Course course;
  if (skipped_without(can_check("19_mpi"), "MPI")) return;
  // Ranks that have nothing to send stay away from the last exchange of all, and the others wait for them.
  const std::string start = "void Pencils::inverse(std::span<Complex> data) {";
  const std::string name = "stuck" + std::to_string(getpid());
  const std::string answer = course.answer(
      "19_mpi", start, start + fmt::format("prctl(PR_SET_NAME, \"{}\"); if (bins().size() == 0) return;", name));
  course.add("class/ann/mpi.cpp", "#include <sys/prctl.h>\n" + answer);
  const Outcome outcome = course.grade("19");
  REQUIRE_MESSAGE(outcome.succeeded(), outcome.err);
  CHECK(read_file(course.path("out/grades.csv")) == "student,19,total,max\nann,8,8,10\n");
  CHECK(course.entry("ann").at("chapters").at("19").at("status") == "timed_out");
  CHECK(says(course.feedback("ann"), "in MPI_Alltoallv, at chapters/19_mpi/mpi.cpp:"));
  CHECK(processes_named(name) == 0);
}
