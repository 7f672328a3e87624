#include "check/compile/emulator_messages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "course/workbook.hpp"
#include "emulator/rewrite/messages.hpp"
#include "support/files.hpp"

namespace fftbook {
namespace {

/// One line of the form `file:line:column: error: text`.
struct CompilerMessage {
  std::string place;  ///< The file and line. It is empty for a line of any other form.
  std::string text;
  bool is_error = false;
};

CompilerMessage parse_message(const std::string& line) {
  for (const std::string_view kind : {": error: ", ": fatal error: ", ": warning: "}) {
    const std::size_t at = line.find(kind);
    if (at == std::string::npos || at == 0 || line.starts_with(' ')) continue;
    std::string place = line.substr(0, at);
    const std::size_t column = place.rfind(':');
    if (column != std::string::npos && place.find_last_not_of("0123456789", column - 1) == place.rfind(':', column - 1))
      place.erase(column);
    // Clang names the flag that controls a pragma's warning.
    return {place, replace_all(line.substr(at + kind.size()), " [-W#pragma-messages]", ""), kind != ": warning: "};
  }
  return {};
}

/// The names between single quotes, less the compiler's guess at what was meant.
Strings quoted_names(const std::string& text) {
  Strings names{""};
  bool is_quoted = false;
  for (const char c : text.substr(0, text.find("did you mean"))) {
    is_quoted ^= c == '\'';
    if (is_quoted && (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_')) {
      names.back() += c;
    } else if (!names.back().empty()) {
      names.emplace_back();
    }
  }
  names.pop_back();
  return names;
}

/// The name that the compiler could not find, if that is its complaint and the toolkit has the name.
std::string missing_toolkit_name(const std::string& error, const std::string& code) {
  const auto says = [&](const char* words) { return contains(error, words); };
  const bool is_member = says("has no member named") || (says("no member named") && !says("namespace"));
  if (!is_member &&
      !std::ranges::any_of(
          std::initializer_list<const char*>{"not declared", "not been declared", "does not name a",
                                             "is not a member of", "there are no arguments to", "incomplete type",
                                             "undeclared", "unknown type name", " named '"},
          says))
    return "";

  const std::string list = replace_all(read_file(root_folder() / "common/emulator/toolkit_names.txt"), "\n", " ");
  const std::string entries = list.substr(list.find("Toolkits:"));
  const auto is_listed = [&](const std::string& entry) { return contains(entries, " " + entry + " "); };
  const Strings names = quoted_names(error);
  // The namespace usually goes by an alias.
  Strings scopes = names;
  if (!is_member && contains(code, "cooperative_groups")) scopes.emplace_back("cooperative_groups");
  for (const std::string& name : names) {
    // A plain word such as `any` is more likely a variable that was never declared, unless it is called.
    const bool is_plain_word = std::ranges::all_of(name, [](unsigned char c) { return std::islower(c) != 0; });
    if (is_plain_word && !contains(code, name + "(") && !contains(code, name + " (") && !is_member) continue;
    if (!is_member && (is_listed(name) || is_listed("#" + name))) return name;
    for (const std::string& scope : scopes) {
      if (is_listed(fmt::format("{}::{}", scope, name))) return fmt::format("{}::{}", scope, name);
    }
  }
  return "";
}

/// "place: the emulator does not support name", from the rewriter's message or a stand-in header's.
std::string unsupported_in(const CompilerMessage& error) {
  const std::size_t start = error.text.find(rewrite::unsupported_words);
  if (start == std::string::npos) return "";
  const std::string text = error.text.substr(start, error.text.find('"', start) - start);
  const std::size_t place = text.find(", at ");
  if (place == std::string::npos) return error.place + ": " + text;
  return text.substr(place + 5) + ": " + text.substr(0, place);
}

}  // namespace

EmulatorMessages read_emulator_messages(const std::string& output, const std::string& code) {
  EmulatorMessages found;
  std::string first_place;
  for (std::string line : split_lines(output)) {
    const CompilerMessage message = parse_message(line);
    if (message.text.starts_with(rewrite::doubt_words)) {
      if (found.doubt.empty()) found.doubt = message.text.substr(std::string_view(rewrite::doubt_words).size());
      continue;
    }
    if (message.is_error) {
      if (first_place.empty()) first_place = message.place;
      if (found.unsupported.empty()) found.unsupported = unsupported_in(message);
      // A missing type may be named only in its line's second error. Later lines may just follow from a real mistake.
      if (found.unsupported.empty() && message.place == first_place) {
        const std::string name = missing_toolkit_name(message.text, code);
        if (!name.empty()) found.unsupported = fmt::format("{}: {}{}", message.place, rewrite::unsupported_words, name);
      }
    }
    if (contains(message.text, rewrite::device_only_words)) {
      const std::string function = message.text.substr(0, message.text.find(" is deprecated"));
      line = fmt::format("{}: error: {} {}", message.place, function, rewrite::device_only_words);
      found.has_new_error = true;
    } else if (message.is_error && (message.text.ends_with("vla]") || message.text.ends_with("vla-extension]") ||
                                    message.text.ends_with("vla-cxx-extension]"))) {
      line = message.place +
             ": error: in device code, the length of an array must be a constant that the compiler knows. Give it a "
             "fixed length, or use dynamic shared memory.";
    }
    found.output += line + "\n";
  }
  return found;
}

}  // namespace fftbook
