#include "emulator/rewrite/parse/conditions.hpp"

#include "emulator/rewrite/passes/support.hpp"

namespace fftbook::rewrite {
namespace {

/// A macro that has one value in the emulator, and any of these with the cards and toolkits that the workbook builds
/// for.
struct Version {
  std::string macro;
  std::vector<std::string> values;
};

std::vector<Version> versions() {
  std::vector<std::string> toolkits, minors;
  for (int minor = 0; minor < 10; ++minor) {
    minors.push_back(std::to_string(minor));
    for (const int major : {12, 13}) toolkits.push_back(std::to_string(1000 * major + 10 * minor));
  }
  return {{"__CUDA_ARCH__", {"750", "800", "860", "870", "890", "900", "1000", "1030", "1100", "1200", "1210"}},
          {"CUDART_VERSION", toolkits},
          {"CUDA_VERSION", toolkits},
          {"__CUDACC_VER_MAJOR__", {"12", "13"}},
          {"__CUDACC_VER_MINOR__", minors}};
}

std::string condition_at(const Tokens& tokens, int hash) {
  std::string condition = tokens.is(hash + 1, "ifdef") ? "defined" : tokens.is(hash + 1, "ifndef") ? "!defined" : "";
  for (int i = hash + 2; i < tokens.past_directive(hash); ++i)
    condition.append(tokens[i].space.empty() ? "" : " ").append(tokens[i].text);
  return condition;
}

/// Whether only the emulator has the name at `i`, or gives it another value than a card's build does.
bool is_emulators_own(const Tokens& tokens, int i) {
  const std::string_view word = tokens[i].text;
  if (word == "emulator") return tokens.is(i + 1, "::");
  return among(word, "FFTBOOK_EMULATED FFTBOOK_ FFTBOOK_DETAIL") || (word == "is_emulated" && !may_declare(tokens, i));
}

bool defines(const Tokens& tokens, std::string_view macro) {
  for (int i = 0; i < tokens.size(); ++i) {
    if (tokens.starts_directive(i, "define") && tokens.is(i + 2, macro)) return true;
  }
  return false;
}

/// The same for a name in a test, where one that is undefined is no error.
bool tells_apart(const Tokens& tokens, int i) {
  const std::string_view word = tokens[i].text;
  // Both sides have the standard library's headers, whose names are single words.
  if (word == "__has_include") return tokens.is(i + 1, "(") && !tokens.is(i + 4, ">");
  if (word == "thread_sanitizer" || is_emulators_own(tokens, i)) return true;
  // `#ifndef X` with `#define X` is an include guard, or supplies what is missing.
  return (word.starts_with("FFTBOOK_") || is_one_sided_macro(word)) && !defines(tokens, word);
}

}  // namespace

std::vector<Conditional> conditionals_of(const Tokens& tokens) {
  std::vector<Conditional> found;
  std::vector<std::size_t> open;
  for (int i = 0; i < tokens.size(); ++i) {
    if (!tokens.is(i, "#") || tokens.directive_start(i) != i) continue;
    if (tokens.in_directive(i, "if ifdef ifndef")) {
      open.push_back(found.size());
      found.push_back({{i}, tokens.size() - 1});
    } else if (!open.empty() && tokens.in_directive(i, "elif")) {
      found[open.back()].tests.push_back(i);
    } else if (!open.empty() && tokens.in_directive(i, "endif")) {
      found[open.back()].end = std::min(tokens.past_directive(i), tokens.size() - 1);
      open.pop_back();
    }
  }
  return found;
}

bool depends_on(const Program& program, const Tokens& tokens, const Conditional& conditional, std::string_view macro) {
  for (const int hash : conditional.tests) {
    for (int i = hash + 2; i < tokens.past_directive(hash); ++i) {
      if (may_mean(tokens[i].text, macro, program.macros)) return true;
    }
  }
  return false;
}

std::string if_it_varies(const Tokens& tokens, const Conditional& conditional, const std::string& macro,
                         const std::vector<std::string>& values, const std::string& code) {
  std::string lines = "#pragma push_macro(" + string_literal(macro) + ")\n";
  for (const int hash : conditional.tests) {
    lines += "#undef FFTBOOK_HELD\n#undef FFTBOOK_FAILED\n";
    for (const std::string& value : values) {
      lines.append("#undef ").append(macro).append("\n");
      if (!value.empty()) lines.append("#define ").append(macro).append(" ").append(value).append("\n");
      lines.append("#if ").append(condition_at(tokens, hash));
      lines += "\n#define FFTBOOK_HELD\n#else\n#define FFTBOOK_FAILED\n#endif\n";
    }
    lines.append("#if defined FFTBOOK_HELD && defined FFTBOOK_FAILED\n").append(code).append("\n#endif\n");
  }
  return lines + "#pragma pop_macro(" + string_literal(macro) + ")\n";
}

void note_telltales(const Program& program, Edits& edits) {
  if (edits.doubt_pragma(0, "").empty()) return;
  const Tokens& tokens = edits.source.tokens;
  const std::vector<Version> varying = versions();
  const auto telltale = [&](int i) {
    return edits.doubt_pragma(i, "uses " + std::string(tokens[i].text) + ", which can tell the emulator from a card.");
  };

  for (const Conditional& conditional : conditionals_of(tokens)) {
    for (const int hash : conditional.tests) {
      for (int i = hash + 2; i < tokens.past_directive(hash); ++i) {
        if (tokens[i].is_name() && tells_apart(tokens, i)) edits.insert(conditional.first(), telltale(i));
      }
    }
    for (const auto& [macro, values] : varying) {
      if (!depends_on(program, tokens, conditional, macro)) continue;
      const std::string doubt = edits.doubt_pragma(
          conditional.first(), "chooses code by the value of " + macro + ", and the emulator runs only one choice.");
      edits.insert_lines(conditional.first(), if_it_varies(tokens, conditional, macro, values, doubt));
    }
  }

  for (int i = 0; i < tokens.size(); ++i) {
    if (!tokens[i].is_name()) continue;
    if (tokens[i].directive != 0) {
      if (tokens.in_directive(i, "define undef") && is_emulators_own(tokens, i))
        edits.insert_lines(i, telltale(i) + "\n");
      continue;
    }
    bool tells = is_emulators_own(tokens, i);
    if (looks_like_macro(tokens[i])) {
      for (const Version& version : varying) tells |= may_mean(tokens[i].text, version.macro, program.macros);
    }
    if (tells) edits.insert(i, telltale(i));
  }
}

}  // namespace fftbook::rewrite
