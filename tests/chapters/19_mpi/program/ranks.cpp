// Chapter 19's program, which checks both plans in both directions before it reports anything.

#include "programs/programs.hpp"

namespace fftbook::ranks_test {
namespace {

const std::string chapter = "19_mpi";

void check_both_plans(const Json& results, int ranks) {
  CHECK(results.at("ranks") == ranks);
  REQUIRE(results.at("rows").size() == 2);
  for (const Json& row : results.at("rows")) CHECK(row.at("error").get<double>() < 2e-15);
}

}  // namespace

TEST_CASE("slabs and pencils are right over TCP, with more ranks than planes") {
  check_both_plans(results_of(program_of(chapter), {"--ranks", "6", "--shape", "5x34x19", "--network", "tcp"}), 6);
}

TEST_CASE("slabs and pencils are right with cuFFT for their local transforms") {
  const Strings arguments{"--ranks", "4", "--shape", "9x14x11", "--device", "gpu"};
  if (const std::string emulated = FFTBOOK_BIN_DIR "/ch19_mpi_on_emulator"; exists(Path(emulated)))
    check_both_plans(results_of(emulated, arguments), 4);
  if (has_gpu()) return check_both_plans(results_of(program_of(chapter), arguments), 4);
  CHECK(refuses(chapter, arguments, "./fftbook doctor"));
}

TEST_CASE("a rank's memory stays within four times its share") {
  const Json results = results_of(program_of(chapter), {"--ranks", "3", "--shape", "130x128x126"});
  check_both_plans(results, 3);
  CHECK(results.at("rank_bytes").get<double>() < 4 * results.at("share_bytes").get<double>());
}

TEST_CASE("predictions follow the lesson's formulas") {
  // With a latency of a second, nothing else counts: slabs send P − 1 messages, and pencils 2·(√P − 1).
  const Json slow =
      results_of(program_of(chapter), {"--ranks", "1", "--max-n", "64", "--latency", "1e6", "--bandwidth", "10"});
  const Json& at_16 = slow.at("predictions").at(3);
  REQUIRE(at_16.at("ranks") == 16);
  CHECK(at_16.at("slab_seconds").get<double>() == doctest::Approx(15).epsilon(0.01));
  CHECK(at_16.at("pencil_seconds").get<double>() == doctest::Approx(6).epsilon(0.01));

  const Json quick =
      results_of(program_of(chapter), {"--ranks", "1", "--max-n", "64", "--latency", "0", "--bandwidth", "10"});
  CHECK(quick.at("predicted_slab_limit") == 64);
  CHECK(quick.at("predictions").back().at("ranks") == 4096);
  CHECK(quick.at("predicted_crossover").get<int>() > 64);
}

TEST_CASE("a shape that is wrong or too large is refused before any rank starts") {
  for (const char* shape : {"8x8", "8x0x8", "8x8x-8", "axbxc", "8x8x8x8"})
    CHECK(refuses(chapter, {"--shape", shape}, "--shape must be three lengths"));
  CHECK(refuses(chapter, {"--max-n", "65536"}, "that shape needs"));
}

}  // namespace fftbook::ranks_test
