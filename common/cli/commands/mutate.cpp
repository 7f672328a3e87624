#include <fmt/format.h>

#include <cstdio>
#include <set>

#include "check/compile/build.hpp"
#include "check/judge.hpp"
#include "check/mutants.hpp"
#include "cli/commands/commands.hpp"
#include "core/error.hpp"
#include "course/starter.hpp"
#include "support/files.hpp"

namespace fftbook::cli {
namespace {

struct Score {
  int caught = 0;
  int survived = 0;
  int equivalent = 0;
  int invalid = 0;
  int stale = 0;  ///< Entries in the list of equivalent mutants that no passing mutant matches.

  void add(const Score& other) {
    caught += other.caught;
    survived += other.survived;
    equivalent += other.equivalent;
    invalid += other.invalid;
    stale += other.stale;
  }

  [[nodiscard]] double share() const { return survived == 0 ? 1 : static_cast<double>(caught) / (caught + survived); }

  [[nodiscard]] std::string summary() const {
    return fmt::format("{} of {} caught ({:.1f}%). Not counted: {} listed as equivalent, {} that do not compile.",
                       caught, caught + survived, 100 * share(), equivalent, invalid);
  }
};

/// How a mutant is shown, and how it is listed in a chapter's equivalent_mutants.txt.
std::string entry_for(const Mutant& mutant) { return mutant.step + ": " + trim(mutant.text); }

/// Mutants that still meet the contract, which no test should catch. Each stands under a reason that starts with #.
std::set<std::string> equivalent_mutants(const Chapter& chapter) {
  const Path path = chapter.tests() / "equivalent_mutants.txt";
  std::set<std::string> entries;
  for (const std::string& line : split_lines(exists(path) ? read_file(path) : "")) {
    if (!line.empty() && !line.starts_with('#')) entries.insert(line);
  }
  return entries;
}

Verdict judge_lines(const Chapter& chapter, const Strings& lines, const Path& folder) {
  const Subject subject{"file", folder / chapter.exercise().filename()};
  write_file(subject.file, join(lines, "\n") + "\n");
  Verdict verdict = judge(chapter, subject, {.seed = 1, .backend = "emulator", .stop_early = true});
  if (verdict.status() == Status::unavailable) throw Error(verdict.focus()->message);
  return verdict;
}

void show_catch(const Mutant& mutant, const Verdict& verdict) {
  Strings ids;
  for (const Diagnosis& diagnosis : verdict.diagnoses()) ids.push_back(diagnosis.id);
  fmt::print("  line {} {} [{}]  {}\n", mutant.line + 1, name_of(verdict.status()), join(ids, " "), entry_for(mutant));
}

Score mutate_chapter(const Chapter& chapter, const std::string& step, bool verbose) {
  const Strings lines = solution_lines(chapter);
  const ScratchFolder scratch;
  const Path& folder = scratch.path();
  prepare(chapter, Driver::tests, "emulator");
  if (judge_lines(chapter, lines, folder).status() != Status::passed) {
    throw Error(fmt::format("the solution to chapter {} does not pass as it is", chapter.number));
  }
  std::vector<Mutant> mutants = make_mutants(lines);
  std::set<std::string> equivalent = equivalent_mutants(chapter);
  if (!step.empty()) {
    std::erase_if(mutants, [&](const Mutant& mutant) { return mutant.step != step; });
    std::erase_if(equivalent, [&](const std::string& entry) { return !entry.starts_with(step + ": "); });
  }
  fmt::print("{}: {} mutants\n", chapter.heading(), mutants.size());

  Score score;
  std::set<std::string> unused = equivalent;
  for (const Mutant& mutant : mutants) {
    std::fflush(stdout);
    Strings changed = lines;
    changed[mutant.line] = mutant.text;
    const Verdict verdict = judge_lines(chapter, changed, folder);
    if (verdict.status() == Status::build_error) {
      ++score.invalid;
    } else if (verdict.status() != Status::passed) {
      ++score.caught;
      if (verbose) show_catch(mutant, verdict);
    } else if (equivalent.contains(entry_for(mutant))) {
      ++score.equivalent;
      unused.erase(entry_for(mutant));
    } else {
      ++score.survived;
      fmt::print("  line {} survives  {}\n", mutant.line + 1, entry_for(mutant));
    }
  }
  for (const std::string& entry : unused) fmt::print("  listed as equivalent, but fails or is not made  {}\n", entry);
  score.stale = static_cast<int>(unused.size());
  fmt::print("  {}\n", score.summary());
  return score;
}

}  // namespace

int mutate_command(Options& options, const Strings& arguments) {
  std::string name;
  std::string step;
  bool verbose = false;
  options.text("CH", name, "", "The chapter, by number or name (default: all of them)");
  options.text("--step", step, "NAME", "Change only this step's lines");
  options.flag("--verbose", verbose, "Also list the mutants that are caught, with their diagnoses");
  if (!options.parse(arguments)) return 0;
  if (name.empty() && !step.empty()) throw Error("--step needs a chapter");

  Score score;
  if (name.empty()) {
    for (const Chapter& chapter : chapters()) score.add(mutate_chapter(chapter, "", verbose));
    fmt::print("In all: {}\n", score.summary());
  } else {
    const Chapter& chapter = find_chapter(name);
    score = mutate_chapter(chapter, step.empty() ? "" : chapter.step(step).name, verbose);
  }
  constexpr double target = 0.95;
  return score.share() >= target && score.stale == 0 ? 0 : 1;
}

}  // namespace fftbook::cli
