#include "lesson.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace fftbook::book {
namespace {

/// Each function of `source` that has a region of `step`, whole, with the marks that make the starter taken out.
std::string listing(const std::string& step, const Path& source) {
  const Strings lines = split_lines(read_file(source));
  const auto is_mark = [](const std::string& line) {
    return contains(line, "// STEP ") || contains(line, "// END STEP");
  };
  std::string code;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!contains(lines[i], "// STEP " + step + ":")) continue;
    // Functions start after a blank line, and end with a brace in the first column.
    while (i > 0 && !(lines[i - 1].empty() && !lines[i].starts_with(' '))) --i;
    if (!code.empty()) code += "\n";
    for (; i < lines.size(); ++i) {
      if (!is_mark(lines[i])) code += lines[i] + "\n";
      if (lines[i].starts_with('}')) break;
    }
  }
  if (code.empty()) throw Error(fmt::format("{} has no step {}", source.string(), step));
  return "```cpp\n" + code + "```\n";
}

/// A file's text without its title, and with whatever `heading` makes of the names of its sections.
template <typename Heading>
std::string sections_of(const Path& file, const Heading& heading) {
  std::string text;
  for (const std::string& line : split_lines(read_file(file))) {
    if (!line.starts_with("# ")) text += (line.starts_with("## ") ? heading(line.substr(3)) : line) + "\n";
  }
  return for_doxygen(text, file);
}

std::string walkthrough(const std::string& folder) {
  const Path home = Path("solutions") / folder;
  if (!exists(home / "walkthrough.md")) return "";
  const std::string stem = home / folder.substr(3);
  const Path source = stem + (exists(Path(stem + ".cu")) ? ".cu" : ".cpp");
  const auto heading = [&](const std::string& name) {
    if (contains(name, " ")) return "**" + name + "**";
    return fmt::format("**Step `{}`**\n\n{}", name, listing(name, source));
  };
  return as_html("<details><summary>Open this once your own code passes.</summary>") + "\n\n" +
         sections_of(home / "walkthrough.md", heading) + "\n" + as_html("</details>") + "\n";
}

std::string neighbours(const Path& page) {
  std::vector<Path> lessons;
  for (const Path& home : std::filesystem::directory_iterator("chapters")) {
    if (is_lesson(home / "README.md")) lessons.push_back(home / "README.md");
  }
  std::ranges::sort(lessons);
  const auto link = [](const Path& lesson, bool is_next) {
    const std::string title = escape_markup(split_lines(read_file(lesson)).front().substr(2));
    return fmt::format(R"(<a rel="{}" href="{}.html">{}</a>)", is_next ? "next" : "prev", label(lesson),
                       is_next ? title + " →" : "← " + title);
  };
  const auto here = std::ranges::find(lessons, page);
  return as_html("<nav class=\"turn\">" + (here != lessons.begin() ? link(here[-1], false) : "") +
                 (here + 1 != lessons.end() ? link(here[1], true) : "") + "</nav>");
}

}  // namespace

bool is_lesson(const Path& page) {
  return page.filename() == "README.md" && exists(page.parent_path() / "chapter.json");
}

std::string end_of_lesson(const Path& page) {
  const std::string hints =
      sections_of(page.parent_path() / "hints.md", [](const std::string& step) { return "**Step `" + step + "`**"; });
  const std::string explained = walkthrough(page.parent_path().filename());
  return for_doxygen("\n## Hints", page) + hints +
         (explained.empty() ? "" : for_doxygen("\n## The solution, explained", page) + "\n" + explained) + "\n" +
         neighbours(page) + "\n";
}

}  // namespace fftbook::book
