// The doctor's advice, on machines that mock programs stand in for.

#include "copy.hpp"

using namespace fftbook;

namespace {

/// `card` is nvidia-smi's answer, or empty for none. `compile` is what nvcc does when it is given a file.
Outcome examine(const std::string& card, const std::string& release, const std::string& compile = "exit 0") {
  Copy copy;
  copy.add_script("bin/nvidia-smi", card.empty() ? "exit 9" : "echo '" + card + "'");
  copy.add_script("bin/nvcc", "if [ \"$1\" = --version ]; then echo 'Cuda compilation tools, release " + release +
                                  ", V'; else " + compile + "; fi");
  copy.add("build/configuration.txt", "compiler=c++\ncuda=" + release + "\n");
  copy.environment.push_back("FFTBOOK_BUILD_DIR=" + copy.path("build"));
  copy.environment.push_back("PATH=" + copy.path("bin") + ":" + std::getenv("PATH"));
  return copy.run({"doctor"});
}

bool prescribes(const Outcome& outcome, const std::string& fix) { return outcome.code == 2 && says(outcome.out, fix); }

}  // namespace

TEST_CASE("having no GPU is no fault, and nor is a set that matches") {
  CHECK(examine("", "11.8").succeeded());
  CHECK(examine("Tesla T4, 7.5, 550.54", "12.4").succeeded());
}

TEST_CASE("each mismatch gets its fix") {
  CHECK(prescribes(examine("GeForce GTX 1080, 6.1, 580.1", "13.0"), "install CUDA 12, which still supports this card"));
  CHECK(prescribes(examine("GeForce RTX 3060, 8.6, 535.1", "13.0"), "needs driver 580 or later"));
  CHECK(prescribes(examine("GeForce RTX 3060, 8.6, 535.1", "11.5"), "install CUDA 12 from"));
  CHECK(prescribes(examine("GeForce RTX 3060, 8.6, 535.1", "12.0",
                           "echo 'gcc versions later than 12 are not supported' >&2; exit 1"),
                   "sudo apt-get install g++-12"));
}

TEST_CASE("asking for a GPU that is not there is unavailable, and no failure") {
  Copy copy;
  copy.add_script("bin/nvidia-smi", "exit 9");
  copy.environment.push_back("PATH=" + copy.path("bin") + ":" + std::getenv("PATH"));
  const Outcome outcome = copy.run({"check", "6", "--backend", "gpu"});
  CHECK(outcome.code == 2);
  CHECK(says(outcome.out, "No NVIDIA GPU was found"));
}
