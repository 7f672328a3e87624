#include "copy.hpp"

using namespace fftbook;

TEST_CASE("every starter compiles with no warning, and none of its steps is started") {
  const Copy copy;
  for (const std::string& chapter : all_chapters()) {
    if (skipped_without(can_check(chapter), "the libraries of " + chapter)) continue;
    CAPTURE(chapter);
    const Json verdict = copy.json({"check", chapter});
    for (const Json& step : verdict.at("steps")) CHECK(step.at("status") == "not_started");
    CHECK(verdict.at("warnings") == "");
    CHECK(verdict.at("diagnoses").empty());
    CHECK(verdict.at("points") == 0);
  }
}

TEST_CASE("drift is found, and mended with a backup") {
  const Copy copy;
  write_file(copy.exercise(ch04), "// mine\n");
  const Outcome drifted = copy.run({"starters"});
  CHECK(drifted.code == 1);
  CHECK(says(drifted.out, "danielson_lanczos.cpp is not what its solution gives"));
  CHECK(copy.run({"starters", "--write"}).succeeded());
  CHECK(copy.run({"starters"}).succeeded());
  CHECK(read_file(copy.path(".fftbook/backups/v1/" + ch04 + "/0001-danielson_lanczos.cpp")) == "// mine\n");
}
