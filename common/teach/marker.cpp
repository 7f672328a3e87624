#include "teach/marker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/compiler_errors.hpp"
#include "cli/recipes.hpp"
#include "cli/setup.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/process.hpp"

namespace fftbook::cli {
namespace {

std::vector<Path> files_below(const Path& folder) {
  std::vector<Path> paths(std::filesystem::recursive_directory_iterator(folder), {});
  std::erase_if(paths, [](const Path& path) { return !is_regular_file(path); });
  std::ranges::sort(paths);
  return paths;
}

/// A folder with a student's file where a workbook has it, and the current one for as long as this lasts. Messages
/// then name the file as the student knows it.
class Desk {
 public:
  Desk(const Chapter& chapter, const std::string& source)
      : folder(canonical(make_scratch_folder())), file(folder / chapter.exercise().lexically_relative(root_folder())) {
    create_directories(file.parent_path());
    write_file(file, source);
    current_path(folder);
  }
  ~Desk() {
    std::error_code ignored;
    current_path(before_, ignored);
    remove_all(folder, ignored);
  }
  Desk(const Desk&) = delete;
  Desk& operator=(const Desk&) = delete;

  const Path folder;
  const Path file;

 private:
  Path before_ = std::filesystem::current_path();
};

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

Marker::Marker(const Chapter& chapter, const Conditions& conditions, const Path& home)
    : chapter_(chapter),
      conditions_(conditions),
      inquiry_{.seed = conditions.seed, .backend = conditions.backend, .patient = true} {
  for (const Path& test : extra_tests_for(chapter, conditions.extra_tests)) {
    inquiry_.extra_tests.push_back(home / fmt::format("{}-{}.o", test.stem().string(), inquiry_.extra_tests.size()));
  }
}

Backend Marker::backend() const { return backend_to_run(chapter_, inquiry_.backend); }

void Marker::prepare() {
  if (const std::string reason = why_unavailable(chapter_, backend()); !reason.empty()) throw Error(reason);
  if (!exists(chapter_.solution())) {
    throw Error(fmt::format("grading needs the instructor's workbook, and this one has no solution to chapter {}",
                            chapter_.number));
  }
  build_targets({target_for(chapter_, Driver::tests, backend())});

  const std::vector<Path> tests = extra_tests_for(chapter_, conditions_.extra_tests);
  for (std::size_t i = 0; i < tests.size(); ++i) {
    const std::string name = fmt::format("tests.{}.compile", variant_for(Driver::tests, backend()));
    const Outcome outcome = run_process(
        {.arguments = recipe(chapter_, name, tests[i], inquiry_.extra_tests[i]), .environment = {"LC_ALL=C"}});
    if (!outcome.succeeded()) throw Error("an extra test does not compile.\n" + first_error(outcome.err, tests[i]));
    // A test for a step that does not exist would never run, and nobody would know.
    const Strings pieces = split(replace_all(read_file(tests[i]), "STEP_TEST(\"", "\x01"), '\x01');
    if (pieces.size() < 2) throw Error(fmt::format("{} has no STEP_TEST in it", shown(tests[i])));
    for (std::size_t j = 1; j < pieces.size(); ++j) (void)chapter_.step(pieces[j].substr(0, pieces[j].find('"')));
  }

  solution_ = examine(chapter_, {"solution", chapter_.solution(), conditions_.sandbox}, inquiry_, false);
  if (solution_->verdict.status() != Status::passed) {
    throw Error("the solution itself does not pass here, so nothing was graded.\n" + as_text(solution_->verdict));
  }
}

Json Marker::mark(const std::string& source) const {
  const Desk desk(chapter_, source);
  const Subject subject{"file", desk.file, conditions_.sandbox};
  const Side side = solution_ ? examine(chapter_, subject, inquiry_, false) : Side{judge(chapter_, subject, inquiry_)};

  Json verdict = Json::parse(as_json(side.verdict));
  for (std::size_t i = 0; i < side.verdict.steps.size(); ++i) {
    verdict["steps"][i]["explanation"] = explain(side.verdict.steps[i]);
  }
  verdict["panels"] = Json::array();
  for (const Panel& panel : solution_ ? panels_of({side, solution_}) : std::vector<Panel>()) {
    verdict["panels"].push_back({{"title", panel.title}, {"rows", panel.rows}, {"remarks", panel.remarks}});
  }
  std::string text = dumped(verdict);
  for (const Path& folder : {desk.folder, build_folder(), root_folder()}) {
    const std::string quoted = Json(folder.string()).dump();
    text = replace_all(text, quoted.substr(1, quoted.size() - 2) + "/", "");
  }
  return Json::parse(text);
}

std::string Marker::edition() const {
  std::vector<Path> paths = files_below(root_folder() / "common");
  for (const Path& path : files_below(root_folder() / "solutions")) {
    if (path.extension() != ".md") paths.push_back(path);
  }
  if (exists(chapter_.given())) {
    for (const Path& path : files_below(chapter_.given())) paths.push_back(path);
  }
  if (!conditions_.extra_tests.empty()) {
    for (const Path& path : files_below(conditions_.extra_tests)) paths.push_back(path);
  }
  paths.insert(paths.end(), {chapter_.contract(), chapter_.home() / "chapter.json"});
  for (const Path& path : files_below(root_folder() / "tests/chapters")) {
    if (path.stem() == chapter_.folder) paths.push_back(path);
  }
  std::string prints = fmt::format("{} {} {}", conditions_.seed, name_of(backend()), conditions_.sandbox != nullptr);
  for (const Path& path : paths) prints += fingerprint(read_file(path));
  return fingerprint(prints);
}

}  // namespace fftbook::cli
