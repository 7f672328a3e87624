#include <fmt/format.h>

#include <csignal>

#include "check/run/step_run.hpp"
#include "cli/checking.hpp"
#include "cli/commands/commands.hpp"
#include "cli/selection.hpp"
#include "core/error.hpp"
#include "course/setup.hpp"
#include "support/process.hpp"

namespace fftbook::cli {
namespace {

/// Runs freely up to the failing case, then stops at the line that was blamed or else at the top of the function.
Strings gdb_commands(const Verdict& verdict, const StepVerdict& step) {
  std::string place = fmt::format("fftbook::{}::{}", verdict.chapter->code_namespace(), step.failing_function);
  if (step.backend == Backend::emulator && !step.diagnoses.empty() && step.diagnoses.front().line > 0) {
    place = fmt::format("-source '{}' -line {}", step.diagnoses.front().file, step.diagnoses.front().line);
  }
  return {"set debuginfod enabled off",
          "set print frame-arguments scalars",
          "set confirm off",
          "skip -rfunction ^std::",
          "tbreak fftbook_failing_case_is_next",
          "run",
          "break " + place,
          "continue"};
}

}  // namespace

int debug_command(Options& options, const Strings& arguments) {
  Selection selection(options);
  CheckOptions check{.backend = "emulator", .stop_early = true};
  options.text("--step", check.step, "NAME", "Debug this step");
  options.seed(check.seed);
  if (!options.parse(arguments)) return 0;
  if (selection.backend() == "gpu") throw Error("gdb cannot enter a real GPU, so debug runs kernels in the emulator");

  const Chapter& chapter = selection.chapter();
  const Verdict verdict = prepare_and_judge(chapter, selection.subject(chapter), check);
  fmt::print("{}\n", as_text(verdict));
  record_progress(verdict);
  const StepVerdict* step = verdict.focus();
  if (step == nullptr || !is_wrong(step->status) || step->status == Status::build_error || step->failing_case == 0) {
    fmt::print("There is no failing case to replay.\n");
    return verdict.exit_status();
  }

  if (step->ran_on_ranks) {
    fmt::print(
        "This case runs in several processes under mpirun, where gdb does not follow. Print from your code\n"
        "instead: ./fftbook check shows each rank's output apart.\n");
    return verdict.exit_status();
  }

  provide({"gdb"});
  // If GCC's AddressSanitizer made calls as usual, gdb would stop in a function before its arguments were in place.
  // From GCC 15 on, its guards on the stack do the same, so they are kept only where they may have found the fault.
  Strings flags{"-O0", "-g", "--param=asan-instrumentation-with-call-threshold=7000"};
  if (step->status != Status::crashed) flags.emplace_back("--param=asan-stack=0");
  const Build tests(chapter, verdict.subject, Driver::tests, step->backend, {.flags = flags});
  if (tests.refusal) throw Error(tests.refusal->message);
  fmt::print("gdb will stop in your code, at that case. Try: next, step, print NAME, backtrace, continue, quit.\n\n");
  Command gdb{.arguments = {"gdb", "--quiet"}, .environment = sanitizer_settings(), .attached = true};
  gdb.environment.push_back("XDG_CACHE_HOME=" + tests.folder().string());  // A sandbox has no home.
  for (const std::string& command : gdb_commands(verdict, *step))
    gdb.arguments.insert(gdb.arguments.end(), {"-ex", command});
  gdb.arguments.insert(gdb.arguments.end(),
                       {"--args", tests.executable(), "--step", step->name, "--seed", std::to_string(verdict.seed),
                        "--replay", std::to_string(step->failing_case)});
  // Ctrl-C is for gdb, to interrupt an endless loop. A handler, unlike SIG_IGN, is not passed on to it.
  std::signal(SIGINT, [](int /*signal*/) {});
  (void)tests.run(gdb, {.readable = {"/etc/gdb", root_folder() / "common"}});
  return verdict.exit_status();
}

}  // namespace fftbook::cli
