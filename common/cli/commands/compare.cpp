#include <fmt/format.h>

#include "check/compare/comparison.hpp"
#include "cli/checking.hpp"
#include "cli/commands/commands.hpp"
#include "cli/selection.hpp"
#include "course/setup.hpp"
#include "support/files.hpp"

namespace fftbook::cli {

int compare_command(Options& options, const Strings& arguments) {
  Selection selection(options);
  CheckOptions check;
  bool diff = false;
  bool json = false;
  std::string page;
  options.flag("--diff", diff, "Also show how the solution's source differs from yours");
  options.text("--html", page, "FILE", "Also write one self-contained page, with charts");
  options.seed(check.seed);
  options.flag("--json", json, "Print the comparison as one JSON document");
  if (!options.parse(arguments)) return 0;

  if (!page.empty()) {
    require_output_name("--html", page, {".html", ".htm"});
    provide({"gnuplot"});
  }
  check.backend = selection.backend();
  const Chapter& chapter = selection.chapter();
  const Subject subject = selection.subject(chapter);
  prepare(chapter, Driver::tests, check.backend);
  prepare(chapter, Driver::bench, check.backend);
  if (check.backend == "gpu") prepare(chapter, Driver::bench, "emulator");  // The counts come from there.
  const Comparison comparison = compare(chapter, subject, check, diff);
  fmt::print("{}", json ? as_json(comparison) : as_text(comparison));
  record_progress(comparison.subject.verdict);
  if (!page.empty()) {
    write_file(page, as_html(comparison));
    if (!json) fmt::print("  Wrote {}\n", page);
  }
  return comparison.subject.verdict.exit_status();
}

}  // namespace fftbook::cli
