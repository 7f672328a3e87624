#include "teach/handouts/course_files.hpp"

#include <algorithm>
#include <set>

#include "course/starter.hpp"
#include "support/files.hpp"

namespace fftbook::teach {
namespace {

std::string from_root(const Path& path) { return path.lexically_relative(root_folder()); }

std::set<std::string> read_course_manifest() {
  std::set<std::string> names;
  for (const std::string& line : split_lines(read_file(root_folder() / manifest_name))) names.insert(trim(line));
  return names;
}

bool is_listed(const Chapter& chapter, const std::set<std::string>& manifest) {
  return manifest.contains(from_root(chapter.home() / "chapter.json"));
}

class Collector {
 public:
  explicit Collector(const std::vector<const Chapter*>& course) {
    for (const Chapter* chapter : course) {
      if (!is_listed(*chapter, manifest_)) added_.push_back(chapter->folder);
    }
  }

  Files files;
  Strings left_out;

  void add_file(const Path& path) {
    if (!is_regular_file(path)) return;
    const std::string name = from_root(path);
    const auto is_named_for = [&](const std::string& folder) {
      return contains(name, "/" + folder + "/") || (path.stem() == folder && !name.ends_with(".md"));
    };
    if (manifest_.contains(name) || std::ranges::any_of(added_, is_named_for)) {
      files[name] = read_file(path);
    } else {
      left_out.push_back(name);
    }
  }

  /// The files below `folder` whose names end in one of `endings`, or all of them. Nothing hidden is taken.
  void add_folder(const Path& folder, const Strings& endings = {}) {
    for (const Path& path : files_below(folder)) {
      const auto fits = [&](const std::string& ending) { return path.string().ends_with(ending); };
      if (!contains(from_root(path), "/.") && (endings.empty() || std::ranges::any_of(endings, fits))) add_file(path);
    }
  }

  void add_chapter(const Chapter& chapter, bool released) {
    for (const char* name : {"README.md", "hints.md", "chapter.json", "main.cpp", "generator.cpp", "job.sbatch"}) {
      add_file(chapter.home() / name);
    }
    add_file(chapter.contract());
    add_folder(chapter.given(), {".cpp", ".hpp", ".cuh"});
    add_folder(chapter.home() / "program", {".cpp", ".hpp", ".cu", ".cuh"});
    add_folder(chapter.home() / "figures", {".svg"});
    for (const Path& path : files_below(chapter.tests())) {
      if (!tests_the_workbook(from_root(path))) add_file(path);
    }
    files[from_root(chapter.exercise())] = make_starter(chapter);
    if (released) {
      add_file(chapter.existing_solution());
    } else {
      files[from_root(chapter.spare_starter())] = make_starter(chapter);
    }
  }

 private:
  std::set<std::string> manifest_ = read_course_manifest();
  Strings added_;
};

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

Files course_files(const std::vector<const Chapter*>& course, const std::vector<const Chapter*>& released,
                   Strings* left_out) {
  const Path root = root_folder();
  Collector collector(course);
  for (const char* name :
       {"fftbook", "CMakeLists.txt", "CMakePresets.json", "README.md", "CHANGELOG.md", "LICENSE", "environment.yml",
        ".gitignore", ".gitattributes", ".clang-format", ".devcontainer/Dockerfile", ".devcontainer/devcontainer.json",
        "tests/CMakeLists.txt", "tests/main.cpp", "tests/device_main.cpp", "tests/support/skip.hpp",
        "docs/CMakeLists.txt"}) {
    collector.add_file(root / name);
  }
  collector.add_folder(root / "common");
  collector.add_folder(root / "docs", {".md", ".svg", ".ipynb", ".sbatch", ".html", ".css", ".js"});
  collector.add_folder(root / "docs/book", {".cpp", ".hpp", ".in", ".cmake", "CMakeLists.txt"});
  for (const Chapter* chapter : course) collector.add_chapter(*chapter, std::ranges::count(released, chapter) > 0);

  if (released.size() == course.size()) {
    collector.add_folder(root / "tests");
    collector.add_folder(root / "docs/figures", {".cpp", ".hpp", "CMakeLists.txt"});
  }
  if (left_out != nullptr) *left_out = collector.left_out;
  return collector.files;
}

bool tests_the_workbook(const Path& name) {
  const Strings parts = split(name.string(), '/');
  if (parts.front() != "tests" || parts.size() == 2) return false;
  const Strings for_students{"tests.cpp", "benchmark.cpp", "support.hpp", "kernels.cuh"};
  return parts.size() != 4 || parts[1] != "chapters" || std::ranges::count(for_students, parts[3]) == 0;
}

bool gives_answers_away(const std::string& name) {
  if (name.starts_with("docs/figures/")) return name.ends_with(".cpp");
  return name.starts_with("tests/") && (contains(name, "/answers/") || contains(name, "/mistakes"));
}

void place_file(const Path& path, const std::string& contents) {
  using std::filesystem::perms;
  create_directories(absolute(path).parent_path());
  write_file(path, contents);
  if (!contents.starts_with("#!")) return;
  permissions(path, perms::owner_exec | perms::group_exec | perms::others_exec, std::filesystem::perm_options::add);
}

}  // namespace fftbook::teach
