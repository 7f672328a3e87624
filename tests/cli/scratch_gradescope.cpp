#include "course.hpp"

using namespace fftbook;

TEST_CASE("the Gradescope zip grades a CPU and a GPU chapter, with the solutions' source gone") {
  const Course course;
  REQUIRE(
      course.run({"gradescope", "--chapters", "1,6", "--points", "01.dft=1", "--out", "autograder.zip"}).succeeded());
  course.add("submission/naive_dft.cpp", course.answer(ch01));
  course.add("submission/gpu/first_kernel.cu",
             course.answer("06_first_kernel", "cudaMemcpyDeviceToHost", "cudaMemcpyHostToDevice"));
  const Outcome outcome = run_process({.arguments = {"sh", "-ec", R"(
      cd "$0"; mkdir source results; cd source; cmake -E tar xf ../autograder.zip; cp run_autograder ..
      bash setup.sh; ../run_autograder)",
                                                     course.path()},
                                       .environment = {"AUTOGRADER_ROOT=" + course.path()}});
  REQUIRE_MESSAGE(outcome.succeeded(), outcome.err);
  CHECK_FALSE(exists(Path(course.path("source/workbook/solutions"))));

  const Json tests = Json::parse(read_file(course.path("results/results.json"))).at("tests");
  CHECK(statuses({{"steps", tests}}) == "passed passed passed passed failed passed passed");
  CHECK(tests.at(2) == Json({{"name", "01 The naive DFT: dft"},
                             {"number", "01.3"},
                             {"score", 1},
                             {"max_score", 1},
                             {"status", "passed"},
                             {"output", ""},
                             {"visibility", "visible"}}));
  CHECK(tests.at(4).at("score") == 0);
  CHECK(says(tests.at(4).at("output"), "chapters/06_first_kernel/first_kernel.cu"));
}
