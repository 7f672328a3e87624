#include "teach/course_files.hpp"

#include <algorithm>

#include "cli/selection.hpp"
#include "cli/starter.hpp"
#include "core/files.hpp"

namespace fftbook::cli {
namespace {

std::string from_root(const Path& path) { return path.lexically_relative(root_folder()); }

void add_file(Files& files, const Path& path) {
  if (is_regular_file(path)) files[from_root(path)] = read_file(path);
}

/// The files below `folder` whose names end in one of `endings`, or all of them. Hidden files are left out.
void add_folder(Files& files, const Path& folder, const Strings& endings = {}) {
  if (!is_directory(folder)) return;
  for (const Path& path : std::filesystem::recursive_directory_iterator(folder)) {
    const auto fits = [&](const std::string& ending) { return path.string().ends_with(ending); };
    if (!path.filename().string().starts_with('.') && (endings.empty() || std::ranges::any_of(endings, fits))) {
      add_file(files, path);
    }
  }
}

void add_chapter(Files& files, const Chapter& chapter, bool released) {
  for (const char* name : {"README.md", "hints.md", "chapter.json", "main.cpp", "generator.cpp", "job.sbatch"}) {
    add_file(files, chapter.home() / name);
  }
  add_file(files, chapter.contract());
  add_folder(files, chapter.given(), {".cpp", ".hpp", ".cuh"});
  add_folder(files, chapter.home() / "program", {".cpp", ".hpp", ".cu"});
  add_folder(files, chapter.home() / "figures", {".svg"});
  for (const char* ending : {".cpp", ".hpp"})
    add_file(files, root_folder() / "tests/chapters" / (chapter.folder + ending));
  add_file(files, root_folder() / "tests/benchmarks" / (chapter.folder + ".cpp"));
  files[from_root(chapter.exercise())] = make_starter(chapter);
  if (released) {
    add_file(files, solution_of(chapter).file);
  } else {
    files[from_root(chapter.spare_starter())] = make_starter(chapter);
  }
}

}  // namespace

Files course_files(const std::vector<const Chapter*>& released) {
  const Path root = root_folder();
  Files files;
  for (const char* name :
       {"fftbook", "CMakeLists.txt", "CMakePresets.json", "README.md", "LICENSE", "environment.yml", ".gitignore",
        ".gitattributes", ".clang-format", ".devcontainer/Dockerfile", ".devcontainer/devcontainer.json",
        "tests/CMakeLists.txt", "tests/main.cpp", "tests/device_main.cpp"}) {
    add_file(files, root / name);
  }
  add_folder(files, root / "common", {".cpp", ".hpp", ".h", ".cu", ".cuh", ".cmake", "CMakeLists.txt", ".sh", ".in"});
  add_folder(files, root / "docs", {".md", ".svg", ".ipynb", ".sbatch", ".html", ".css", ".js"});
  add_file(files, root / "docs/CMakeLists.txt");
  add_folder(files, root / "docs/book", {".cpp", ".hpp", ".in", ".cmake", "CMakeLists.txt"});
  for (const Chapter& chapter : chapters()) add_chapter(files, chapter, std::ranges::count(released, &chapter) > 0);

  if (released.size() == chapters().size()) {
    add_folder(files, root / "tests");
    add_folder(files, root / "docs/figures", {".cpp", ".hpp", "CMakeLists.txt"});
  }
  return files;
}

void place_file(const Path& path, const std::string& contents) {
  using std::filesystem::perms;
  create_directories(absolute(path).parent_path());
  write_file(path, contents);
  if (!contents.starts_with("#!")) return;
  permissions(path, perms::owner_exec | perms::group_exec | perms::others_exec, std::filesystem::perm_options::add);
}

}  // namespace fftbook::cli
