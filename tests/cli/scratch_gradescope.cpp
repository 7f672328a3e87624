#include <unistd.h>

#include "course.hpp"

using namespace fftbook;

TEST_CASE("the Gradescope zip grades a CPU and a GPU chapter, with the solutions' source gone") {
  if (skipped_without(geteuid() == 0 || Course::has_sandbox(), "root or bubblewrap")) return;
  const Course course;
  course.add_private_test("private");
  REQUIRE(course
              .run({"gradescope", "--chapters", "1,6", "--points", "01.dft=1", "--extra-tests", "private", "--out",
                    "autograder.zip"})
              .succeeded());
  // Gradescope runs the autograder as root, where bubblewrap cannot run.
  if (geteuid() == 0) course.add_script("bin/bwrap", "exit 1");
  const std::string path = "PATH=" + course.path("bin") + ":" + std::getenv("PATH");
  const std::string settings = course.path("source/settings.json");
  course.add("submission/naive_dft.cpp", "#include <cstdio>\n" + course.answer(ch01) +
                                             "const int early = std::printf(\"%d\", std::fopen(\"" + settings +
                                             "\", \"r\") != nullptr);");
  course.add("submission/gpu/first_kernel.cu",
             course.answer("06_first_kernel", "cudaMemcpyDeviceToHost", "cudaMemcpyHostToDevice"));
  const Strings environment{"AUTOGRADER_ROOT=" + course.path(), path};
  const Outcome outcome = run_process({.arguments = {"sh", "-ec", R"(
      cd "$0"; mkdir source results; cd source; cmake -E tar xf ../autograder.zip; cp run_autograder ..
      bash setup.sh; ../run_autograder)",
                                                     course.path()},
                                       .environment = environment});
  REQUIRE_MESSAGE(outcome.succeeded(), outcome.err);
  CHECK_FALSE(exists(Path(course.path("source/workbook/solutions"))));

  const Json tests = Json::parse(read_file(course.path("results/results.json"))).at("tests");
  CHECK(statuses({{"steps", tests}}) == "passed passed passed passed failed passed passed");
  CHECK(tests.at(2) == Json({{"name", "01 The naive DFT: dft"},
                             {"number", "01.3"},
                             {"score", 1},
                             {"max_score", 1},
                             {"status", "passed"},
                             {"output", "It printed:\n0"},
                             {"visibility", "visible"}}));
  CHECK(tests.at(4).at("score") == 0);
  CHECK(says(tests.at(4).at("output"), "chapters/06_first_kernel/first_kernel.cu"));

  for (const std::string& file : {settings, course.path("source/workbook/tests/chapters/01_naive_dft/tests.cpp"),
                                  course.path("source/workbook/build/private-01-cpu-0.o")}) {
    REQUIRE(exists(Path(file)));
    course.add("submission/naive_dft.cpp", "#include \"" + file + "\"\n");
    std::filesystem::remove(course.path("submission/gpu/first_kernel.cu"));
    REQUIRE(
        run_process({.arguments = {"bash", course.path("run_autograder")}, .environment = environment}).succeeded());
    CHECK(says(read_file(course.path("results/results.json")), geteuid() == 0 ? "Permission denied" : "No such file"));
  }
}
