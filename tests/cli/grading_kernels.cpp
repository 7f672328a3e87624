#include "course.hpp"

using namespace fftbook;

TEST_CASE("chapter 16 is graded on chapter 15's solution, which an answer to chapter 15 cannot include") {
  const Course course;
  if (!exists(Path(FFTBOOK_BUILD_DIR "/recipes/16/emulated.compile"))) return;
  const std::string borrowed = "#include \"" FFTBOOK_BUILD_DIR "/finished/15/finished/gpu_registers.cu\"\n";
  course.add("class/ada/gpu_large.cu", course.answer("16_gpu_large"));
  course.add("class/ada/gpu_registers.cu", borrowed);
  REQUIRE(course.grade("15,16").succeeded());
  CHECK(course.entry("ada").at("total") == 10);

  // With no sandbox to hide the copy, the file compiles, and is refused.
  const Outcome outcome = course.run({"check", "15", "--file", "class/ada/gpu_registers.cu", "--backend", "emulator"});
  CHECK(says(outcome.out, "includes a finished answer"));
}
