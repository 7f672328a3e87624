#include "emulator/rewrite/edits.hpp"

#include "emulator/rewrite/messages.hpp"

namespace fftbook::rewrite {

Edits::Edits(const Source& its_source, bool note_doubts)
    : source(its_source), before(its_source.tokens.size()), note_doubts_(note_doubts && !its_source.is_given) {
  for (int i = 0; i < source.tokens.size(); ++i) text.emplace_back(source.tokens[i].text);
}

std::string Edits::joined(int first, int last) const {
  std::string output;
  for (int i = first; i < last; ++i) output.append(source.tokens[i].space).append(before[i]).append(text[i]);
  return output;
}

std::string Edits::as_lines(int token, const std::string& lines) const {
  const std::string line = "#line " + std::to_string(source.tokens[token].line) + "\n";
  return "\n" + line + lines + line;
}

void Edits::insert_lines(int token, const std::string& lines) {
  const int start = source.tokens.directive_start(token);
  before[start] += as_lines(start, lines);
}

void Edits::insert(int token, const std::string& code) {
  if (code.empty()) return;
  if (source.tokens[token].directive == 0 || source.tokens.in_directive(token, "define")) {
    before[token] += code;
  } else {
    insert_lines(token, code + "\n");
  }
}

std::string Edits::place(int token) const { return source.name + ":" + std::to_string(source.tokens[token].line); }

std::string Edits::unsupported_pragma(int token, const std::string& what) const {
  return error_pragma(unsupported_words + what + ", at " + place(token));
}

std::string Edits::doubt_pragma(int token, const std::string& deed) const {
  return note_doubts_ ? pragma_operator("GCC warning " + string_literal(doubt_words + place(token) + " " + deed)) : "";
}

std::string string_literal(const std::string& text) {
  std::string literal = "\"";
  for (const char c : text) literal += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return literal + '"';
}

std::string pragma_operator(const std::string& text) { return " _Pragma(" + string_literal(text) + ") "; }

std::string error_pragma(const std::string& message) { return pragma_operator("GCC error " + string_literal(message)); }

}  // namespace fftbook::rewrite
