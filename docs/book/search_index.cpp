// Writes the index that search.js reads, from the built pages: fftbook_search_index BOOK
// It is a script, because a page that is opened from a file may load those, but may not fetch anything else.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "support/files.hpp"
#include "support/text.hpp"

using namespace fftbook;

namespace {

/// The text between the first `open` and the `close` after it, or nothing.
std::string between(const std::string& text, const std::string& open, const std::string& close) {
  const std::size_t at = text.find(open);
  if (at == std::string::npos) return "";
  const std::size_t start = at + open.size();
  return text.substr(start, text.find(close, start) - start);
}

/// Hints, answers and solutions are folded away, and a search must not give them away.
std::string without_folds(std::string html) {
  for (std::size_t at = 0; (at = html.find("<details", at)) != std::string::npos;) {
    html.erase(at, html.find("</details>", at) - at);
  }
  return html;
}

/// The words of `html`, fit to go between double quotes in a script.
std::string words_of(const std::string& html) {
  std::string text;
  bool in_tag = false;
  for (const char letter : html) {
    if (letter == '<' || letter == '>') {
      in_tag = letter == '<';
    } else if (!in_tag && (!text.ends_with(' ') || (letter != ' ' && letter != '\n'))) {
      text += letter == '\n' ? ' ' : letter;
    }
  }
  const std::pair<const char*, const char*> changes[] = {
      {"\\(", ""},     {"\\)", ""},   {"\\[", ""},   {"\\]", ""},      {"\\", " "},    {"&#9670;", ""}, {"&nbsp;", " "},
      {"&#160;", " "}, {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&#39;", "'"}, {"&amp;", "&"},  {"\"", "\\\""}};
  for (const auto& [from, to] : changes) text = replace_all(text, from, to);
  return trim(text);
}

/// One for the top of the page, and one for each of its sections or members.
std::string entries_of(const std::filesystem::path& page, bool is_reference) {
  const std::string html = without_folds(read_file(page)),
                    title = words_of(between(html, "<div class=\"title\">", "</div>"));
  const std::string mark = is_reference ? "\n<a id=\"" : "<a class=\"anchor\" id=\"";
  std::string entries;
  for (std::size_t start = html.find("<div class=\"contents\">"), end = 0; start != std::string::npos; start = end) {
    end = html.find(mark, start + 1);
    const std::string part = html.substr(start, end - start), anchor = between(part, mark, "\"");
    const std::size_t heading_end = anchor.empty() ? 0 : std::min(part.find("</h"), part.size());
    const std::string heading = words_of(part.substr(0, heading_end)), text = words_of(part.substr(heading_end));
    if (text.empty() || heading == "Hints" || heading == "The solution, explained") continue;
    entries += fmt::format("{{name: \"{}\", url: \"{}\", text: \"{}\", isReference: {}}},\n",
                           heading.empty() ? title : fmt::format("{} · {}", heading, title),
                           page.filename().string() + (anchor.empty() ? "" : "#" + anchor), text, is_reference);
  }
  return entries;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    fmt::print(stderr, "usage: {} BOOK\n", argv[0]);
    return 2;
  }
  const std::filesystem::path book = argv[1];
  std::string script = "const entries = [\n";
  for (const std::filesystem::path& page : std::filesystem::directory_iterator(book)) {
    const std::string name = page.filename();
    const bool is_reference =
        (name.starts_with("class") || name.starts_with("struct") || name.starts_with("namespace")) &&
        contains(name, "fftbook") && !contains(name, "-members");
    if (is_reference || name.starts_with("page_") || name == "index.html") script += entries_of(page, is_reference);
  }
  write_file(book / "search_data.js", script + "];\n");
}
