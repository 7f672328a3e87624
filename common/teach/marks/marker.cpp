#include "teach/marks/marker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/compile/build.hpp"
#include "check/compile/commands.hpp"
#include "check/compile/compiler_errors.hpp"
#include "check/run/step_run.hpp"
#include "core/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "teach/marks/verdicts.hpp"

namespace fftbook::teach {
namespace {

/// A folder with a student's file where a workbook has it, and the current one for as long as this lasts. Messages
/// then name the file as the student knows it.
class WorkingCopy {
 public:
  WorkingCopy(const Chapter& chapter, const std::string& source)
      : file(folder / chapter.exercise().lexically_relative(root_folder())) {
    create_directories(file.parent_path());
    write_file(file, source);
    current_path(folder.path());
  }
  ~WorkingCopy() {
    std::error_code ignored;
    current_path(before_, ignored);
  }

  const ScratchFolder folder{scratch_root()};
  const Path file;

 private:
  Path before_ = std::filesystem::current_path();
};

/// What the emulator found wrong stands, since a card shows no race and no wrong method. The card decides the rest.
void add_card_verdict(Verdict& emulated, const Verdict& on_card) {
  const bool has_mistake = std::ranges::any_of(emulated.steps, is_wrong, &StepVerdict::status);
  for (std::size_t i = 0; i < emulated.steps.size(); ++i) {
    StepVerdict& step = emulated.steps[i];
    if (met_machine_fault(step)) continue;
    if (!has_mistake || is_done(step.status) || step.status == Status::unavailable) step = on_card.steps[i];
  }
  emulated.backends.insert(emulated.backends.end(), on_card.backends.begin(), on_card.backends.end());
}

}  // namespace

std::vector<Path> extra_tests_for(const Chapter& chapter, const Path& folder) {
  if (folder.empty()) return {};
  if (!is_directory(folder)) throw Error(fmt::format("--extra-tests: {} is not a folder", folder.string()));
  std::vector<Path> paths = files_below(absolute(folder));
  std::erase_if(paths, [&](const Path& path) {
    return path.extension() != ".cpp" || !path.filename().string().starts_with(chapter.number);
  });
  return paths;
}

void require_extra_tests(const std::vector<const Chapter*>& graded, const Path& folder) {
  const auto has_tests = [&](const Chapter* chapter) { return !extra_tests_for(*chapter, folder).empty(); };
  if (folder.empty() || std::ranges::any_of(graded, has_tests)) return;
  throw Error(
      fmt::format("--extra-tests: no .cpp file in {} begins with the number of a graded chapter", folder.string()));
}

Marker::Marker(const Chapter& chapter, const Conditions& conditions, const Path& home)
    : chapter_(chapter), conditions_(conditions), backends_{backend_to_run(chapter, "emulator")} {
  if (chapter.needs_cuda && conditions.backend == "gpu") backends_.push_back(Backend::gpu);
  const std::size_t count = extra_tests_for(chapter, conditions.extra_tests).size();
  for (const Backend backend : backends_) {
    for (std::size_t i = 0; i < count; ++i)
      private_objects_[backend].push_back(home /
                                          fmt::format("private-{}-{}-{}.o", chapter.number, name_of(backend), i));
  }
}

CheckOptions Marker::options_on(Backend backend) const {
  return {.seed = conditions_.seed, .backend = backend == Backend::gpu ? "gpu" : "emulator", .patient = true};
}

void Marker::compile_private_tests(Backend backend) const {
  const std::vector<Path> tests = extra_tests_for(chapter_, conditions_.extra_tests);
  for (std::size_t i = 0; i < tests.size(); ++i) {
    const std::string name = fmt::format("tests.{}.compile", variant_for(Driver::tests, backend));
    const Outcome outcome =
        run_process({.arguments = build_command(chapter_, name, tests[i], private_objects_.at(backend)[i]),
                     .environment = {"LC_ALL=C"}});
    if (!outcome.succeeded()) throw Error("an extra test does not compile.\n" + first_error(outcome.err, tests[i]));
    // A test for a step that does not exist would never run, and nobody would know.
    const Strings pieces = split(replace_all(read_file(tests[i]), "STEP_TEST(\"", "\x01"), '\x01');
    if (pieces.size() < 2) throw Error(fmt::format("{} has no STEP_TEST in it", shown(tests[i])));
    for (std::size_t j = 1; j < pieces.size(); ++j) (void)chapter_.step(pieces[j].substr(0, pieces[j].find('"')));
  }
}

void Marker::prepare() {
  for (const Backend backend : backends_) {
    fftbook::prepare(chapter_, Driver::tests, options_on(backend).backend);
    if (const std::string reason = why_unavailable(chapter_, backend); !reason.empty()) throw Error(reason);
  }
  if (!exists(chapter_.solution())) {
    throw Error(fmt::format("grading needs the instructor's workbook, and this one has no solution to chapter {}",
                            chapter_.number));
  }
  const Subject solution{"solution", chapter_.solution(), conditions_.sandbox};
  const auto require_pass = [](const Verdict& verdict) {
    if (verdict.status() == Status::passed) return;
    throw Error("the solution itself does not pass here, so nothing was graded.\n" + as_text(verdict));
  };
  for (const Backend backend : backends_) {
    compile_private_tests(backend);
    CheckOptions check = options_on(backend);
    if (has_private_tests()) check.extra_tests = private_objects_.at(backend);
    if (has_private_tests() || backend == Backend::gpu) require_pass(judge(chapter_, solution, check));
  }
  fftbook::prepare(chapter_, Driver::bench, "emulator");
  solution_ = examine(chapter_, solution, options_on(backends_.front()), false);
  require_pass(solution_->verdict);
}

bool Marker::includes_a_solution() const {
  const Strings command = build_command(chapter_, variant_for(Driver::tests, backends_.front()) + ".compile", {}, {});
  const std::string finished = build_folder() / "finished";
  return std::ranges::any_of(command, [&](const std::string& argument) { return contains(argument, finished); });
}

Json Marker::as_feedback(const Side& side, const Path& working_copy) const {
  Json verdict = Json::parse(as_json(side.verdict));
  for (std::size_t i = 0; i < side.verdict.steps.size(); ++i) {
    verdict["steps"][i]["explanation"] = explain(side.verdict.steps[i]);
  }
  verdict["panels"] = Json::array();
  for (const Panel& panel : solution_ ? panels_of({side, solution_}) : std::vector<Panel>()) {
    verdict["panels"].push_back({{"title", panel.title}, {"rows", panel.rows}, {"remarks", panel.remarks}});
  }
  std::string text = dumped(verdict);
  for (const Path& folder : {working_copy, build_folder(), root_folder()}) {
    const std::string quoted = Json(folder.string()).dump();
    text = replace_all(text, quoted.substr(1, quoted.size() - 2) + "/", "");
  }
  verdict = Json::parse(text);
  excuse_machine_faults(verdict);
  // The compiler had to read that solution, so the program may carry its text, by a macro or by .incbin.
  if (includes_a_solution()) withhold_output(verdict);
  return verdict;
}

Json Marker::mark(const std::string& source, const std::function<void(const Json&)>& on_step) const {
  const WorkingCopy copy(chapter_, source);
  const Subject subject{"file", copy.file, conditions_.sandbox};
  CheckOptions check = options_on(backends_.front());
  if (on_step) check.on_step = [&](const Verdict& so_far) { on_step(as_feedback({so_far}, copy.folder.path())); };
  Side side = solution_ ? examine(chapter_, subject, check, false) : Side{judge(chapter_, subject, check)};
  if (backends_.size() > 1) add_card_verdict(side.verdict, judge(chapter_, subject, options_on(Backend::gpu)));
  return as_feedback(side, copy.folder.path());
}

void Marker::mark_privately(const std::string& source, Json& verdict,
                            const std::function<void(const StepVerdict&)>& on_step) const {
  if (!has_private_tests()) return;
  const WorkingCopy copy(chapter_, source);
  const Subject subject{"file", copy.file, conditions_.sandbox};
  std::map<Backend, Build> builds;
  for (std::size_t i = 0; i < verdict.at("steps").size(); ++i) {
    if (verdict["steps"][i].at("status") != "passed") continue;
    StepVerdict result;
    for (const Backend backend : backends_) {
      const Extras extras{.objects = private_objects_.at(backend)};
      const Build& tests = builds.try_emplace(backend, chapter_, subject, Driver::tests, backend, extras).first->second;
      result = run_step(tests, chapter_.steps[i], conditions_.seed);
      if (met_machine_fault(result)) {
        result.status = Status::unavailable;
        break;
      }
      if (result.status != Status::passed && result.status != Status::unavailable) break;
    }
    if (result.status != Status::passed) fail_privately(verdict, chapter_, result.name, result.status);
    on_step(result);
  }
}

std::string Marker::edition() const {
  std::vector<Path> paths = files_below(root_folder() / "common");
  for (const Path& path : files_below(root_folder() / "solutions")) {
    if (path.extension() != ".md") paths.push_back(path);
  }
  paths.insert(paths.end(), {chapter_.contract(), chapter_.home() / "chapter.json"});
  for (const Path& folder : {chapter_.given(), chapter_.tests(), conditions_.extra_tests}) {
    for (const Path& path : files_below(folder)) paths.push_back(path);
  }
  std::string prints =
      fmt::format("{} {} {}", conditions_.seed, name_of(backends_.back()), conditions_.sandbox != nullptr);
  for (const Path& path : paths) prints += fingerprint(read_file(path));
  return fingerprint(prints);
}

}  // namespace fftbook::teach
