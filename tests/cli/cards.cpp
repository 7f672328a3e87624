// Files whose verdict depends on whether there is a card.

#include <doctest/doctest.h>

#include "copy.hpp"

using namespace fftbook;

namespace {

const std::string ch08 = "08_shared_memory";
const std::string final_store = "bins[k] = factor * tile[k];";
const std::string emulated_store = "\n#ifdef FFTBOOK_EMULATED\n" + final_store + "\n#endif\n";

bool has_card() {
  return has_emulator() && exists(Path(FFTBOOK_BUILD_DIR "/commands/08/gpu.compile")) &&
         run_process({.arguments = {"nvidia-smi", "-L"}}).succeeded();
}

}  // namespace

TEST_CASE("a result that is stored only in the emulator does not pass there") {
  if (skipped_without(has_emulator(), "the emulator")) return;
  const Copy copy;
  copy.solve(ch08, final_store, emulated_store);
  const Outcome outcome = copy.run({"check", "08", "--backend", "emulator"});
  CHECK(outcome.code == 2);
  CHECK(says(outcome.out, "FFTBOOK_EMULATED"));
  CHECK(says(outcome.out, "has to run on a card too"));
}

TEST_CASE("a result that is stored only in the emulator fails on a card") {
  if (skipped_without(has_card(), "a GPU")) return;
  const Copy copy;
  copy.solve(ch08, final_store, emulated_store);
  const Outcome outcome = copy.run({"check", "08"});
  CHECK(outcome.code == 1);
  CHECK(says(outcome.out, "It passes in the emulator, but not on the GPU"));
}

TEST_CASE("code that the emulator cannot run passes on a card only if asked") {
  if (skipped_without(has_card(), "a GPU")) return;
  const Copy copy;
  copy.solve(ch08, "tile[__brev(i) >> (32 - tile.bits)]",
             R"(unsigned r; asm("brev.b32 %0, %1;" : "=r"(r) : "r"(i)); tile[r >> (32 - tile.bits)])");
  CHECK(copy.json({"check", "08"}).at("status") == "unavailable");
  CHECK(copy.json({"check", "08", "--backend", "gpu"}).at("status") == "passed");
}
