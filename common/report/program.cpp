#include "report/program.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

#include "core/error.hpp"
#include "support/files.hpp"

namespace fftbook {
namespace {

/// While it lives, whatever is printed to standard output goes to standard error, so that a stray printf in an
/// exercise cannot spoil the JSON.
class DivertedOutput {
 public:
  explicit DivertedOutput(bool active) : saved_(active ? dup(STDOUT_FILENO) : -1) {
    if (saved_ >= 0) dup2(STDERR_FILENO, STDOUT_FILENO);
  }
  ~DivertedOutput() {
    std::fflush(stdout);
    if (saved_ < 0) return;
    dup2(saved_, STDOUT_FILENO);
    close(saved_);
  }
  DivertedOutput(const DivertedOutput&) = delete;
  DivertedOutput& operator=(const DivertedOutput&) = delete;

 private:
  int saved_;
};

}  // namespace

Program::Program(const std::string& chapter, const std::string& description)
    : Options(fmt::format("./fftbook run {} --", chapter), description), chapter_(chapter) {
  flag("--json", json_, "Print the results as one JSON document");
  text("--plot", plot_path_, "FILE", "Draw the results in an .svg or .png file");
  Options::seed(seed_);
}

int Program::run(int argc, char** argv, const std::function<void(Report&)>& experiment) {
  try {
    if (!parse({argv + 1, argv + argc})) return 0;
    if (!plot_path_.empty()) require_output_name("--plot", plot_path_, {".svg", ".png"});
    prepare_();
    Report report(json_);
    report.field("chapter", chapter_);
    report.field("seed", seed_);
    {
      const DivertedOutput diverted(json_);
      experiment(report);
    }
    report.finish(plot_path_);
    flush_output();
    return 0;
  } catch (const WrongResult& wrong) {
    fmt::print(stderr, "{} (seed {})\nRun ./fftbook check {} to learn why.\n", wrong.message, seed_, chapter_);
    return 1;
  } catch (const Error& error) {
    fmt::print(stderr, "error: {}\n", error.what());
  } catch (const std::bad_alloc&) {
    fmt::print(stderr, "error: this run needs more memory than there is\n");
  }
  return 2;
}

}  // namespace fftbook
