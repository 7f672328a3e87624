#include "course.hpp"

using namespace fftbook;

TEST_CASE("chapter 16 is graded on chapter 15's solution, which an answer to chapter 15 cannot include") {
  const Course course;
  if (skipped_without(has_emulator(), "the emulator")) return;
  const std::string borrowed = "#include \"" FFTBOOK_BUILD_DIR "/finished/15/finished/gpu_registers.cu\"\n";
  course.add("class/ada/gpu_large.cu", course.answer("16_gpu_large"));
  course.add("class/ada/gpu_registers.cu", borrowed);
  // Each of these makes the compiler complain of that solution, in its words.
  course.add("class/bo/gpu_large.cu", "namespace fftbook::ch15 { int twiddle; }\n" + course.answer("16_gpu_large"));
  course.add("class/cy/gpu_large.cu",
             "#include \"15_gpu_registers/given/thread_data.cuh\"\n"
             "#define root(x) {}; static_assert(false, #x)\n" +
                 course.answer("16_gpu_large"));
  for (const char* id : {"ada", "bo", "cy"}) course.add_version(std::string("class/") + id);
  REQUIRE(course.grade("15,16").succeeded());
  CHECK(course.entry("ada").at("total") == 10);
  for (const char* id : {"bo", "cy"}) CHECK(says(course.feedback(id), "in gpu_registers.cu, which is not quoted"));
  for (const char* words : {"turns", "L * Radix"})
    CHECK_FALSE(contains(course.feedback("bo") + course.feedback("cy"), words));

  // With no sandbox to hide the copy, the file compiles, and is refused.
  const Outcome outcome =
      course.run({"check", "15", "--file", "class/ada/gpu_registers.cu", "--backend", "emulator", "--no-sandbox"});
  CHECK(says(outcome.out, "includes a finished answer"));
}

TEST_CASE("CUDA that the emulator cannot run has no mark, and is tried again") {
  const Course course;
  if (skipped_without(has_emulator(), "the emulator")) return;
  const std::string reversal = "tile[__brev(i) >> (32 - tile.bits)]";
  course.add("class/ptx/shared_memory.cu",
             course.answer("08_shared_memory", reversal,
                           R"(unsigned r; asm("brev.b32 %0, %1;" : "=r"(r) : "r"(i)); tile[r >> (32 - tile.bits)])"));
  course.add("class/idle/notes.txt", "");
  for (int run = 0; run < 2; ++run) {
    const Outcome outcome = course.grade("8");
    CHECK(outcome.code == 2);
    CHECK(says(outcome.out, "Grading 1 files"));
    CHECK(says(outcome.err, "--backend gpu"));
    CHECK(course.csv() == "student,08,total,max\nidle,0,0,10\nptx,,,10\n");
  }
  CHECK(course.entry("ptx").at("total").is_null());
  CHECK(course.entry("ptx").at("chapters").at("08").at("points").is_null());
  CHECK(says(course.feedback("ptx"), "no mark yet"));
}
