#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/judge.hpp"
#include "cli/progress.hpp"

namespace fftbook::cli {

int check_command(Options& options, const Strings& arguments) {
  Selection selection(options);
  Inquiry inquiry;
  bool json = false;
  options.text("--step", inquiry.step, "NAME", "Run this step alone");
  options.seed(inquiry.seed);
  options.flag("--json", json, "Print the verdict as one JSON document");
  if (!options.parse(arguments)) return 0;

  inquiry.backend = selection.backend();
  const Chapter& chapter = selection.chapter();
  const Verdict verdict = judge(chapter, selection.subject(chapter), inquiry);
  fmt::print("{}", json ? as_json(verdict) : as_text(verdict));
  record_progress(verdict);
  return verdict.exit_status();
}

}  // namespace fftbook::cli
