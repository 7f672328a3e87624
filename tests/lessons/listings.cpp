// Every C++ listing in the Markdown is a piece of a file that the build compiles.

#include <algorithm>
#include <filesystem>

#include "lesson.hpp"

using namespace fftbook;

namespace {

using Path = std::filesystem::path;

std::vector<Path> files_in(const std::vector<Path>& folders, const Strings& extensions) {
  std::vector<Path> files;
  for (const Path& folder : folders) {
    for (const Path& path : std::filesystem::recursive_directory_iterator(Path(FFTBOOK_ROOT) / folder)) {
      if (std::ranges::count(extensions, path.extension().string()) > 0) files.push_back(path);
    }
  }
  return files;
}

/// The formatter may break and indent the lines in another way.
std::string without_spaces(std::string text) {
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
  return text;
}

/// A listing may show a file's `#include` lines together with statements from inside a function, so those come apart.
Strings pieces_of_listings(const Path& page) {
  Strings pieces;
  bool inside = false;
  for (const std::string& line : split_lines(read_file(page))) {
    if (trim(line).starts_with("```")) {
      inside = trim(line) == "```cpp";
      if (inside) pieces.emplace_back();
    } else if (inside) {
      pieces.back() += line + "\n";
      if (line.starts_with("#include") || line.starts_with("using namespace")) pieces.emplace_back();
    }
  }
  return pieces;
}

}  // namespace

TEST_CASE("each listing is compiled code") {
  std::string code;
  for (const Path& source : files_in(
           {"tests/lessons", "tests/chapters", "tests/library", "solutions", "common/validate", FFTBOOK_GENERATED_DIR},
           {".cpp", ".hpp", ".cu"})) {
    code += without_spaces(read_file(source));
  }
  std::size_t count = 0;
  for (const Path& page : files_in({"chapters", "solutions", "docs"}, {".md"})) {
    for (const std::string& piece : pieces_of_listings(page)) {
      CHECK_MESSAGE(contains(code, without_spaces(piece)), page.string(), " has\n", piece);
      ++count;
    }
  }
  CHECK(count > 20);
}
