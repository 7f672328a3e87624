#include "cli/selection.hpp"

#include <fmt/format.h>

#include "cli/card.hpp"
#include "cli/progress.hpp"
#include "cli/sandbox.hpp"
#include "cli/setup.hpp"
#include "core/error.hpp"
#include "core/files.hpp"

namespace fftbook::cli {

std::string Subject::label() const {
  if (kind == "file") return shown(file);
  return kind == "student" ? "your code" : "the solution";
}

Subject student_of(const Chapter& chapter) { return {"student", chapter.exercise()}; }

Subject solution_of(const Chapter& chapter) {
  if (!exists(chapter.solution()))
    throw Error(fmt::format("this workbook has no solution to chapter {}", chapter.number));
  return {"solution", chapter.solution()};
}

std::string name_of(Backend backend) {
  if (backend == Backend::cpu) return "cpu";
  return backend == Backend::gpu ? "gpu" : "emulator";
}

std::string why_unavailable(Backend backend) {
  if (backend == Backend::emulator && is_missing("boost_context") && !try_to_provide({"boost_context"})) {
    return "The emulator needs Boost.Context (libboost-context-dev), which is not installed.";
  }
  if (backend != Backend::gpu) return "";
  if (!installed_card()) return "No NVIDIA GPU was found. If there is one, ./fftbook doctor says what it lacks.";
  if (is_missing("cuda")) reconfigure();  // The toolkit may have been installed since CMake last looked.
  if (is_missing("cuda")) return "There is a GPU, but no CUDA toolkit of version 12 or later. Run ./fftbook doctor.";
  return "";
}

std::string why_unavailable(const Chapter& chapter, Backend backend) {
  for (const std::string& need : chapter.needs) {
    if (need == "cuda" || !is_missing(need) || (try_to_provide({need}) && !is_missing(need))) continue;
    return need == "mpi" ? "This chapter needs MPI (libopenmpi-dev and openmpi-bin), which was not found."
                         : "This chapter needs OpenMP (for Clang, libomp-dev) and FFTW's OpenMP library, and one of "
                           "them was not found.";
  }
  return why_unavailable(backend);
}

std::vector<Backend> backends_to_check(const Chapter& chapter, const std::string& choice) {
  if (!chapter.needs_cuda) return {Backend::cpu};
  if (choice == "gpu") return {Backend::gpu};
  if (choice == "emulator" || !why_unavailable(Backend::gpu).empty()) return {Backend::emulator};
  return {Backend::emulator, Backend::gpu};
}

Backend backend_to_run(const Chapter& chapter, const std::string& choice) {
  return backends_to_check(chapter, choice).back();
}

Selection::Selection(Options& options) {
  options.text("CH", chapter_, "", "The chapter, by number or name (default: the first unfinished one)");
  options.flag("--solution", solution_, "Use the solution in place of your code");
  options.text("--file", file_, "PATH", "Use this file in place of your code");
  options.flag("--no-sandbox", no_sandbox_, "Run that file with your own rights, outside bubblewrap");
  options.choice("--backend", backend_, {"auto", "gpu", "emulator"}, "Where CUDA code runs");
}

const Chapter& Selection::chapter() const {
  if (!chapter_.empty()) return find_chapter(chapter_);
  for (const Chapter& candidate : chapters()) {
    if (candidate.exercise().filename() == Path(file_).filename()) return candidate;
  }
  const Chapter* next = Progress().first_unfinished();
  return next != nullptr ? *next : chapters().back();
}

Subject Selection::subject(const Chapter& chapter) const {
  if (solution_ && !file_.empty()) throw Error("give --solution or --file, not both");
  if (solution_) return solution_of(chapter);
  if (file_.empty()) return student_of(chapter);
  if (!std::filesystem::is_regular_file(file_)) throw Error(fmt::format("--file: {} is not a file", file_));
  const Path file = std::filesystem::absolute(file_).lexically_normal();
  if (no_sandbox_ || sandbox_) return {"file", file, sandbox_.get()};

  try_to_provide({"bwrap"});
  const Strings settings{
      "FFTBOOK_FULL", "FFTBOOK_EMULATOR_DEVICE", "FFTBOOK_RANKS", "OMP_NUM_THREADS", "NO_COLOR", "TERM", "LANG"};
  auto sandbox = std::make_shared<const Sandbox>(std::vector<Path>{}, settings);
  const std::string obstacle = sandbox->obstacle();
  if (obstacle.empty()) {
    sandbox_ = std::move(sandbox);
  } else if (!is_within(file, root_folder()) && !is_within(file, build_folder())) {
    throw Error(
        fmt::format("{}\n{} lies outside the workbook, so it was not run. If you trust it with all that you can do, "
                    "add --no-sandbox.",
                    obstacle, shown(file)));
  }
  return {"file", file, sandbox_.get()};
}

}  // namespace fftbook::cli
