// The commands that look after the workbook itself.

#include <fmt/format.h>
#include <unistd.h>

#include "check/backends.hpp"
#include "cli/commands/commands.hpp"
#include "core/error.hpp"
#include "course/backups.hpp"
#include "course/card.hpp"
#include "course/setup.hpp"
#include "course/starter.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace fftbook::cli {

int test_command(Options& options, const Strings& arguments) {
  bool full = false;
  std::string pattern;
  options.flag("--full", full,
               "Also test the largest sizes, the planted mistakes and the library, and build a hand-out from scratch");
  options.text("--only", pattern, "REGEX", "Run only the tests whose names match");
  if (!options.parse(arguments)) return 0;

  if (!exists(root_folder() / "solutions")) {
    throw Error("this hand-out has no solutions for the workbook to test itself on. ./fftbook check tests your code.");
  }

  // Where one of these cannot be had, its tests are left out or skipped.
  try_to_provide({"boost_context", "sndfile", "archive", "bwrap", "gnuplot", "gdb", "png", "jpeg", "exif", "openmp",
                  "mpi", "fftw_mpi", "yaml", "sim_text"});
  fmt::print("Building the solutions and the tests. The first time, this takes several minutes.\n");
  if (installed_card() && configured("cuda").empty()) reconfigure();
  const bool has_gpu = why_unavailable(Backend::gpu).empty();
  if (!has_gpu) fmt::print("There is no GPU to use, so CUDA code is tested in the emulator alone.\n");
  const bool has_slow = full || !pattern.empty();
  Strings targets{"fftbook_selftest"};
  if (has_gpu) targets.emplace_back("fftbook_selftest_gpu");
  if (has_slow) targets.emplace_back("fftbook_selftest_slow");
  build_targets(targets);
  const std::string left_out = fmt::format("student{}{}", has_gpu ? "" : "|gpu", has_slow ? "" : "|slow");
  Command ctest{.arguments = {"ctest", "--test-dir", build_folder(), "--label-exclude", left_out, "--output-on-failure",
                              "--no-tests=error", "--no-label-summary", "--parallel",
                              std::to_string(sysconf(_SC_NPROCESSORS_ONLN))},
                .attached = true};
  if (full) ctest.environment = {"FFTBOOK_FULL=1"};
  if (!pattern.empty()) ctest.arguments.insert(ctest.arguments.end(), {"--tests-regex", pattern});
  return run_process(ctest).succeeded() ? 0 : 1;
}

int book_command(Options& options, const Strings& arguments) {
  bool pdf = false;
  options.flag("--pdf", pdf, "Also make one file of the lessons and the appendices, for printing");
  if (!options.parse(arguments)) return 0;
  provide(pdf ? Strings{"doxygen", "mathjax", "chromium", "pdfinfo"} : Strings{"doxygen", "mathjax"});
  build_targets({pdf ? "fftbook_pdf" : "fftbook_book"});
  fmt::print("Open {} in a browser.\n", shown(build_folder() / "book/index.html"));
  if (pdf) fmt::print("The file for printing is {}\n", shown(build_folder() / "fft-workbook.pdf"));
  return 0;
}

int starters_command(Options& options, const Strings& arguments) {
  bool write = false;
  options.flag("--write", write, "Make them again, with a backup of each file that changes");
  if (!options.parse(arguments)) return 0;

  bool drifted = false;
  for (const Chapter* each : chapters_and_challenges()) {
    const Chapter& chapter = *each;
    const std::string starter = make_starter(chapter);
    if (exists(chapter.exercise()) && read_file(chapter.exercise()) == starter) continue;
    if (write) {
      const std::optional<Path> saved = replace_exercise(chapter, starter);
      fmt::print("Wrote {}{}\n", shown(chapter.exercise()), saved ? "; the old one is " + shown(*saved) : "");
    } else {
      fmt::print("{} is not what its solution gives.\n", shown(chapter.exercise()));
      drifted = true;
    }
  }
  fmt::print("{}\n", drifted ? "./fftbook starters --write makes them again." : "Every starter matches its solution.");
  return drifted ? 1 : 0;
}

}  // namespace fftbook::cli
