#include <fmt/format.h>

#include "cli/checking.hpp"
#include "cli/commands/commands.hpp"
#include "cli/selection.hpp"

namespace fftbook::cli {

int check_command(Options& options, const Strings& arguments) {
  Selection selection(options);
  CheckOptions check;
  bool json = false;
  options.text("--step", check.step, "NAME", "Run this step alone");
  options.seed(check.seed);
  options.flag("--json", json, "Print the verdict as one JSON document");
  if (!options.parse(arguments)) return 0;

  check.backend = selection.backend();
  const Chapter& chapter = selection.chapter();
  const Verdict verdict = prepare_and_judge(chapter, selection.subject(chapter), check);
  fmt::print("{}", json ? as_json(verdict) : as_text(verdict));
  record_progress(verdict);
  return verdict.exit_status();
}

}  // namespace fftbook::cli
