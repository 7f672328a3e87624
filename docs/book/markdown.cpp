#include "markdown.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <regex>

#include "core/error.hpp"
#include "support/text.hpp"

namespace fftbook::book {
namespace {

/// A heading's anchor, as a repository viewer makes it.
std::string slug(const std::string& heading) {
  std::string made;
  for (const unsigned char letter : heading) {
    if (std::isalnum(letter) != 0 || letter == '_') made += static_cast<char>(std::tolower(letter));
    if (letter == ' ' || letter == '-') made += '-';
  }
  return made;
}

class Filter {
 public:
  explicit Filter(Path page) : page_(std::move(page)) {}

  std::string convert(const std::string& line) {
    if (trim(line).starts_with("```")) {
      in_listing_ = !in_listing_;
      // Doxygen colours every language that it does not know as C++.
      return in_listing_ && !line.ends_with("cpp") ? line.substr(0, line.find("```")) + "```{.unparsed}" : line;
    }
    if (in_listing_) return line;
    if (line == "<details>" || line == "</details>") return as_html(line);
    if (line.starts_with("<summary>")) return summary(line);
    if (line.starts_with("[![")) return playable(line);
    if (line.starts_with("![")) return figure(line);
    if (line.starts_with("#") && !in_maths_) return heading(line);
    return inline_marks(links(line));
  }

 private:
  /// Doxygen leaves a summary alone, so its code and mathematics go straight to HTML and MathJax.
  static std::string summary(const std::string& line) {
    const std::string with_code = std::regex_replace(line, std::regex("`([^`]*)`"), "<code>$1</code>");
    return as_html(std::regex_replace(with_code, std::regex(R"(\$([^$]*)\$)"), R"(\($1\))"));
  }

  /// Doxygen would embed an SVG in a way that does not shrink with the page. The book has all figures in one folder,
  /// and each links to itself, for a screen on which it is too small to read.
  [[nodiscard]] std::string figure(const std::string& line) const {
    const std::size_t middle = line.rfind("](");
    const Path file = page_.parent_path() / line.substr(middle + 2, line.rfind(')') - middle - 2);
    if (!exists(file)) throw Error(fmt::format("{} shows {}, which is missing", page_.string(), file.string()));
    return as_html(fmt::format(R"(<a href="{0}"><img class="figure" src="{0}" alt="{1}"/></a>)",
                               file.filename().string(), escape_markup(line.substr(2, middle - 2))));
  }

  /// A still picture that links to a figure of docs/interactive/ becomes that figure. The still is kept for printing.
  [[nodiscard]] std::string playable(const std::string& line) const {
    const std::string still = line.substr(1, line.rfind("](") - 1),
                      name = line.substr(line.rfind('#') + 1, line.rfind(')') - line.rfind('#') - 1);
    std::string html = fmt::format(R"(</div><figure class="playable" id="{}" aria-label="{}"></figure>)", name,
                                   escape_markup(still.substr(2, still.rfind("](") - 2)));
    for (const std::string& script : Strings{"transform", "page", name})
      html += fmt::format(R"(<script defer src="interactive/{}.js"></script>)", script);
    return as_html(R"(<div class="still">)") + figure(still) + as_html(html);
  }

  [[nodiscard]] std::string heading(const std::string& line) const {
    const std::size_t level = line.find(' ');
    if (level == 1 && page_ == "README.md") return line + " {#mainpage}";
    return fmt::format("{} {{#{}}}", line, label(page_, level == 1 ? "" : slug(line.substr(level + 1))));
  }

  /// Links to pages become references, which Doxygen checks. Links to files that the book lacks become plain text.
  [[nodiscard]] std::string links(std::string rest) const {
    static const std::regex link(R"((^|[^!])\[([^\]]*)\]\(([^)#: ]*)(#([^)]*))?\))");
    std::string done;
    for (std::smatch found; std::regex_search(rest, found, link); rest = found.suffix()) {
      const Path target = found[3].length() > 0 ? page_.parent_path() / found[3].str() : page_;
      // A hand-out lacks the workbook's own tests.
      const bool is_test = target.lexically_normal().string().starts_with("tests/");
      if (!exists(target) && (!is_test || exists(Path("tests/mistakes"))))
        throw Error(fmt::format("{} links to {}, which is missing", page_.string(), found[3].str()));
      const bool in_book = target.extension() == ".md" && !is_test;
      done += found.prefix().str() + found[1].str();
      if (target.extension() == ".html") {
        done += fmt::format(R"(<a href="interactive/{}">{}</a>)", target.filename().string(), found[2].str());
        continue;
      }
      done += in_book ? fmt::format("[{}](@ref {})", replace_all(found[2], "`", ""), label(target, found[5]))
                      : found[2].str();
    }
    return done + rest;
  }

  /// Turns dollars into Doxygen's formula marks, outside code. A formula may go on over several lines. Bold type
  /// becomes HTML, since Doxygen does not see it round a formula or a piece of code.
  std::string inline_marks(const std::string& line) {
    std::string done;
    bool in_code = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
      if (line[i] == '`' && !in_maths_) in_code = !in_code;
      if (line.compare(i, 2, "**") == 0 && !in_code && !in_maths_) {
        in_bold_ = !in_bold_;
        done += in_bold_ ? "<b>" : "</b>";
        ++i;
        continue;
      }
      if (line[i] != '$' || in_code) {
        done += line[i];
        continue;
      }
      in_maths_ = !in_maths_;
      if (line.compare(i, 2, "$$") == 0) {
        done += in_maths_ ? "\\f[" : "\\f]";
        ++i;
      } else if (in_maths_) {
        done += R"(<span class="unbroken">\f$)";
      } else {
        // The span keeps a line from breaking between a formula and its full stop.
        const std::size_t end = std::min(line.find_first_not_of(".,;:?)", i + 1), line.size());
        done += "\\f$" + line.substr(i + 1, end - i - 1) + "</span>";
        i = end - 1;
      }
    }
    return done;
  }

  Path page_;
  bool in_listing_ = false;
  bool in_maths_ = false;
  bool in_bold_ = false;
};

}  // namespace

std::string label(const Path& page, const std::string& anchor) {
  const std::string name = page.lexically_normal().replace_extension();
  return replace_all("page_" + slug(replace_all(name, "/", "_")) + (anchor.empty() ? "" : "_" + anchor), "-", "_");
}

std::string as_html(const std::string& text) { return "\\htmlonly[block]" + text + "\\endhtmlonly"; }

std::string for_doxygen(const std::string& markdown, const Path& page) {
  Filter filter(page);
  std::string text;
  for (const std::string& line : split_lines(markdown)) text += filter.convert(line) + "\n";
  return text;
}

}  // namespace fftbook::book
