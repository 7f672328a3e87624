#include "emulator/rewrite/translate.hpp"

#include <sys/stat.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "emulator/rewrite/support.hpp"
#include "emulator/rewrite/syntax.hpp"

namespace fftbook::rewrite {
namespace {

/// The one absolute name of a regular file, or nothing.
std::string real_path(const std::string& path) {
  struct stat status {};
  char resolved[4096];
  const bool exists = stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
  return exists && realpath(path.c_str(), resolved) != nullptr ? resolved : "";
}

std::string read_file(const std::string& path) {
  std::FILE* file = real_path(path).empty() ? nullptr : std::fopen(path.c_str(), "rb");
  if (file == nullptr) throw std::runtime_error("cannot read " + path);
  std::string text;
  for (int c = std::getc(file); c != EOF; c = std::getc(file)) text += static_cast<char>(c);
  std::fclose(file);
  // A byte-order mark is legal only at the very start, where #line is about to go.
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::string line_directive(int line, const std::string& path) {
  std::string text = "#line " + std::to_string(line) + " \"";
  for (const char c : path) text += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return text + '"';
}

class Translator {
 public:
  explicit Translator(const std::vector<std::string>& include_directories) : directories_(include_directories) {}

  Translation run(const std::string& path) {
    survey(path);
    return {emit(path), {inputs_.begin(), inputs_.end()}};
  }

 private:
  struct Include {
    std::string name;
    std::string path;  ///< Empty unless it is a quoted include that was found.
    bool beside = false;
  };

  Include include_at(const Tokens& tokens, int i, const std::string& includer) const {
    const std::string_view quoted = tokens[i + 2].text;
    if (!tokens.starts_directive(i, "include") || quoted.size() < 2 || quoted[0] != '"') return {};
    Include include{std::string(quoted.substr(1, quoted.size() - 2))};
    const std::string folder = include.name.starts_with('/') ? "" : includer.substr(0, includer.rfind('/') + 1);
    include.path = real_path(folder + include.name);
    include.beside = !include.path.empty();
    for (const std::string& directory : directories_) {
      if (include.path.empty()) include.path = real_path(directory + "/" + include.name);
    }
    return include;
  }

  /// Learns which names are the program's own, and which files hold CUDA syntax or include one that does.
  void survey(const std::string& path) {
    if (!inputs_.insert(path).second) return;
    const std::string source = read_file(path);
    const Tokens tokens(source);
    collect_declared(tokens, declared_);
    if (path.ends_with(".cuh") || path.ends_with(".cu")) cuda_files_.insert(path);
    for (int i = 0; i < tokens.size(); ++i) {
      i = skip_disabled(tokens, i);
      if (among(tokens[i].text, "__global__ __shared__ __constant__") && tokens[i].directive == 0)
        cuda_files_.insert(path);
      const Include include = include_at(tokens, i, path);
      // A quoted name that is not found may still be the program's own, on a path that only the compiler is given.
      if (include.name.starts_with("cuda_") && !include.name.ends_with(".h")) declared_.insert(include.name);
      if (include.path.empty()) continue;
      declared_.insert(include.name);
      survey(include.path);
      if (cuda_files_.contains(include.path)) cuda_files_.insert(path);
    }
  }

  std::string emit(const std::string& path) {
    const std::string source = read_file(path);
    const Tokens tokens(source);
    std::vector<std::string> text;
    try {
      require_supported(tokens, declared_);
      text = rewrite_syntax(tokens, serial_);
    } catch (Unsupported& unsupported) {
      unsupported.file = path;
      throw;
    }

    open_.insert(path);
    bool once = false;
    std::string output = line_directive(1, path) + "\n";
    for (int i = 0; i < tokens.size(); ++i) {
      const Include include = include_at(tokens, i, path);
      if (tokens.starts_directive(i, "pragma") && tokens.is(i + 2, "once")) {
        once = true;
        text[i] = text[i + 1] = text[i + 2] = "";
      } else if (cuda_files_.contains(include.path)) {
        text[i + 1] = text[i + 2] = "";
        text[i] = open_.contains(include.path) ? "" : emit(include.path) + line_directive(tokens[i].line + 1, path);
      } else if (include.beside) {
        // The output goes to another folder, where the compiler would not find the source's neighbours.
        text[i + 2] = '"' + include.path + '"';
      }
      // Skipping a group skips the #line inside it too, though not the lines that were pasted there.
      if (tokens[i - 1].directive != 0 && tokens[i].directive != tokens[i - 1].directive && ends_group(tokens, i - 1)) {
        text[i].insert(0, "\n" + line_directive(tokens[i].line, path) + "\n");
      }
      output.append(tokens[i].space).append(text[i]);
    }
    open_.erase(path);
    if (!output.ends_with('\n')) output += '\n';
    if (!once) return output;
    const std::string guard = "FFTBOOK_ONCE_" + std::to_string(std::hash<std::string>{}(path));
    return "#ifndef " + guard + "\n#define " + guard + "\n" + output + "#endif\n";
  }

  /// Whether the directive that holds token `i` is an #else, #elif or #endif.
  static bool ends_group(const Tokens& tokens, int i) {
    while (tokens[i - 1].directive == tokens[i].directive) --i;
    return among(tokens[i + 1].text, "else elif endif");
  }

  const std::vector<std::string>& directories_;
  Names declared_, inputs_, cuda_files_, open_;
  int serial_ = 0;
};

}  // namespace

Translation translate(const std::string& path, const std::vector<std::string>& include_directories) {
  // Debugging information holds absolute paths, and __FILE__ must agree with it.
  const std::string absolute = path.starts_with('/') ? path : real_path(path);
  return Translator(include_directories).run(absolute.empty() ? path : absolute);
}

}  // namespace fftbook::rewrite
