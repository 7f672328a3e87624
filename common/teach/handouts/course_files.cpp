#include "teach/handouts/course_files.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "course/starter.hpp"
#include "support/files.hpp"
#include "teach/handouts/pages.hpp"

namespace fftbook::teach {
namespace {

std::string from_root(const Path& path) { return path.lexically_relative(root_folder()); }

std::set<std::string> read_course_manifest() {
  std::set<std::string> names;
  for (const std::string& line : split_lines(read_file(root_folder() / manifest_name))) names.insert(trim(line));
  return names;
}

bool is_listed(const Chapter& chapter, const std::set<std::string>& manifest) {
  return manifest.contains(from_root(chapter.manifest()));
}

// These are the shell's extended patterns, except that * matches a slash too.
const Strings shared_patterns{
    "@(fftbook|CMakeLists.txt|CMakePresets.json|README.md|CHANGELOG.md|LICENSE|MANIFEST|environment.yml)",
    "@(.gitignore|.gitattributes|.clang-format|.devcontainer/Dockerfile|.devcontainer/devcontainer.json)",
    "common/*",
    "docs/@(CMakeLists.txt|*.md|*.svg|*.ipynb|*.sbatch|*.html|*.css|*.js)",
    "docs/examples/*.@(cpp|cu)",
    "docs/book/*@(.cpp|.hpp|.in|.cmake|CMakeLists.txt)",
    "tests/@(CMakeLists.txt|main.cpp|device_main.cpp|support/skip.hpp)"};
const Strings own_test_patterns{"tests/*", "docs/figures/*@(.cpp|.hpp|CMakeLists.txt)"};

Strings patterns_of(const Chapter& chapter) {
  const std::string home = from_root(chapter.home());
  return {home + "/@(README.md|hints.md|main.cpp|generator.cpp|job.sbatch|figures/*.@(svg|png))",
          home + "/@(given/*.@(cpp|hpp|cuh)|program/*.@(cpp|hpp|cu|cuh))", from_root(chapter.contract()),
          from_root(chapter.manifest()),
          from_root(chapter.tests()) + "/@(tests.cpp|benchmark.cpp|+([a-z_]).hpp|kernels.cuh)"};
}

/// The library is compiled from the solutions to chapters 10, 11, 14 to 16 and 23 to 25, and shows the answers to the
/// others up to 19.
bool has_library(const Contents& contents) {
  const auto is_out = [&](const std::string& number) {
    return std::ranges::count(contents.released, number, &Chapter::number) > 0;
  };
  return is_out("11") && is_out("14") && std::ranges::all_of(contents.course, [&](const Chapter* chapter) {
           return is_out(chapter->number) || !((chapter->number >= "10" && chapter->number <= "19") ||
                                               (chapter->number >= "23" && chapter->number <= "25"));
         });
}

/// The files at the top of the workbook, and those in its folders of sources that are not hidden.
std::vector<Path> workbook_files() {
  std::vector<Path> paths(std::filesystem::directory_iterator(root_folder()), {});
  for (const char* folder : {".devcontainer", "chapters", "common", "docs", "solutions", "tests"})
    std::ranges::copy(files_below(root_folder() / folder), std::back_inserter(paths));
  std::erase_if(paths, [](const Path& path) { return !is_regular_file(path) || contains(from_root(path), "/."); });
  return paths;
}

}  // namespace

std::vector<const Chapter*> course_chapters() {
  const std::set<std::string> manifest = read_course_manifest();
  const Path contents = root_folder() / "docs/course.md";
  std::string links = exists(contents) ? read_file(contents) : "";
  for (std::size_t at = links.find("<!--"); at != std::string::npos; at = links.find("<!--"))
    links.erase(at, links.find("-->", at) - at);
  std::vector<const Chapter*> course;
  for (const Chapter& chapter : chapters()) {
    if (is_listed(chapter, manifest) || contains(links, "chapters/" + chapter.folder + "/")) course.push_back(&chapter);
  }
  return course;
}

Files course_files(const Contents& contents, Strings* left_out) {
  const std::set<std::string> manifest = read_course_manifest();
  Files files;
  Strings wanted = shared_patterns;
  Strings added;  // The files of a chapter that the instructor has added need not be in the manifest.
  if (contents.is_whole) std::ranges::copy(own_test_patterns, std::back_inserter(wanted));
  if (has_library(contents))
    wanted.emplace_back("solutions/library/*@(.cpp|.hpp|.cu|.cuh|.cmake|CMakeLists.txt|README.md)");
  // A challenge's solution is in no hand-out, but only in a workbook that is whole.
  const std::vector<const Chapter*> solved = contents.is_whole ? with_challenges(contents.released) : contents.released;
  for (const Chapter* chapter : solved) {
    if (!chapter->is_challenge() || exists(chapter->solution()))
      wanted.insert(wanted.end(), {from_root(chapter->existing_solution()), from_root(chapter->walkthrough())});
  }
  for (const Chapter* chapter : with_challenges(contents.course)) {
    std::ranges::copy(patterns_of(*chapter), std::back_inserter(wanted));
    if (!is_listed(*chapter, manifest)) added.push_back("*/" + chapter->folder + "@(/*|.!(md))");
    files[from_root(chapter->exercise())] = make_starter(*chapter);
    if (!contents.is_whole || !exists(chapter->solution()))
      files[from_root(chapter->spare_starter())] = make_starter(*chapter);
  }
  for (const Path& path : workbook_files()) {
    const std::string name = from_root(path);
    const auto matches = [&](const std::string& each) {
      return fnmatch(each.c_str(), name.c_str(), FNM_EXTMATCH) == 0;
    };
    if (std::ranges::none_of(wanted, matches)) continue;
    if (manifest.contains(name) || std::ranges::any_of(added, matches)) {
      files[name] = read_file(path);
    } else if (left_out != nullptr) {
      left_out->push_back(name);
    }
  }
  if (!contents.is_whole) fit_pages(files, contents);
  return files;
}

bool gives_answers_away(const std::string& name) {
  if (name.starts_with("docs/figures/")) return name.ends_with(".cpp");
  if (name.starts_with("solutions/")) return contains(name, "/challenge/");
  return name.starts_with("tests/") && (contains(name, "/answers/") || contains(name, "/mistakes"));
}

}  // namespace fftbook::teach
