#include "emulator/rewrite/parse/tokens.hpp"

#include <cctype>

namespace fftbook::rewrite {
namespace {

constexpr auto npos = std::string_view::npos;

bool is_name_character(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || byte >= 0x80;
}

std::size_t continuation_length(std::string_view rest) {
  return rest.starts_with("\\\n") ? 2 : rest.starts_with("\\\r\n") ? 3 : 0;
}

std::size_t past(std::string_view rest, std::string_view end, std::size_t from) {
  const std::size_t found = rest.find(end, from);
  return found == npos ? rest.size() : found + end.size();
}

/// The length of the comment, line continuation or blank that `rest` starts with.
std::size_t space_length(std::string_view rest) {
  if (rest.starts_with("/*")) return past(rest, "*/", 2);
  if (rest.starts_with("//")) {
    std::size_t end = 2;
    while (end < rest.size() && rest[end] != '\n')
      end += std::max<std::size_t>(1, continuation_length(rest.substr(end)));
    return end;
  }
  if (!rest.empty() && std::isspace(static_cast<unsigned char>(rest[0])) != 0) return 1;
  return continuation_length(rest);
}

std::size_t token_length(std::string_view rest) {
  if (rest.empty()) return 0;
  std::size_t end = 1;
  if (rest[0] == '"' || rest[0] == '\'') {
    while (end < rest.size() && rest[end] != rest[0] && rest[end] != '\n') end += rest[end] == '\\' ? 2 : 1;
    // A lone apostrophe, as in an #error message, is a token by itself.
    return end < rest.size() && rest[end] == rest[0] ? end + 1 : 1;
  }
  if (!is_name_character(rest[0])) return rest.starts_with("::") || rest.starts_with("->") ? 2 : 1;

  const bool number = std::isdigit(static_cast<unsigned char>(rest[0])) != 0;
  while (end < rest.size() && (is_name_character(rest[end]) || (number && (rest[end] == '\'' || rest[end] == '.'))))
    ++end;
  if (rest.substr(end).starts_with('"') && among(rest.substr(0, end), "R LR uR UR u8R")) {
    const std::string delimiter(rest.substr(end + 1, rest.find('(', end) - end - 1));
    return past(rest, ")" + delimiter + '"', end);
  }
  return end;
}

}  // namespace

bool Token::is_name() const {
  return !text.empty() && is_name_character(text[0]) && std::isdigit(static_cast<unsigned char>(text[0])) == 0 &&
         text.back() != '"';
}

Tokens::Tokens(std::string_view source) {
  int line = 1;
  int directive = 0;
  bool line_start = true;
  const auto take = [&](std::size_t length) {
    const std::string_view taken = source.substr(0, length);
    for (const char c : taken) line += c == '\n' ? 1 : 0;
    source.remove_prefix(length);
    return taken;
  };
  do {
    const char* const space = source.data();
    while (const std::size_t length = space_length(source)) {
      if (take(length) != "\n") continue;
      line_start = true;
      directive = 0;
    }
    if (line_start && source.starts_with('#')) directive = line;
    line_start = false;
    Token token{{}, {space, source.data()}, line, directive};
    token.text = take(token_length(source));
    tokens_.push_back(token);
  } while (!tokens_.back().text.empty());
  match_brackets();
}

const Token& Tokens::operator[](int index) const {
  static const Token none;
  return index >= 0 && index < size() ? tokens_[index] : none;
}

bool Tokens::spells(int index, std::string_view text) const {
  for (int i = 0; i < static_cast<int>(text.size()); ++i) {
    if (!is(index + i, text.substr(i, 1)) || (i > 0 && !(*this)[index + i].space.empty())) return false;
  }
  return true;
}

bool Tokens::starts_directive(int index, std::string_view name) const {
  return is(index, "#") && (*this)[index].directive != (*this)[index - 1].directive && is(index + 1, name);
}

int Tokens::partner(int index) const { return index >= 0 && index < size() ? partners_[index] : index; }

int Tokens::directive_start(int index) const {
  while (index > 0 && (*this)[index].directive != 0 && (*this)[index - 1].directive == (*this)[index].directive)
    --index;
  return index;
}

int Tokens::past_directive(int index) const {
  const int directive = (*this)[index].directive;
  while (directive != 0 && (*this)[index].directive == directive) ++index;
  return index;
}

bool Tokens::in_directive(int index, std::string_view names) const {
  return (*this)[index].directive != 0 && among((*this)[directive_start(index) + 1].text, names);
}

int Tokens::past_angles(int index) const {
  if (!is(index, "<")) return index;
  for (int i = index, depth = 0; i < size() && !among((*this)[i].text, "; { } )"); ++i) {
    if (among((*this)[i].text, "( [")) i = partner(i);
    if (spells(i, "<<") || spells(i, "<=")) {
      ++i;
    } else if (is(i, "<")) {
      ++depth;
    } else if (is(i, ">") && --depth == 0) {
      return i + 1;
    }
  }
  return index;
}

int Tokens::find(int first, int last, std::string_view words) const {
  for (int i = first; i < last; ++i) {
    if (among((*this)[i].text, words)) return i;
  }
  return -1;
}

void Tokens::match_brackets() {
  // Each branch of an #if starts from the same open brackets, and a directive's brackets match only each other.
  std::vector<int> open_in_code, open_in_directive;
  std::vector<std::vector<int>> open_at_if;
  for (int i = 0; i < size(); ++i) {
    partners_.push_back(i);
    if (tokens_[i].text.size() != 1) continue;
    const char c = tokens_[i].text[0];
    if (c == '#' && directive_start(i) == i) {
      open_in_directive.clear();
      if (in_directive(i, "if ifdef ifndef")) open_at_if.push_back(open_in_code);
      if (in_directive(i, "elif else") && !open_at_if.empty()) open_in_code = open_at_if.back();
      if (in_directive(i, "endif") && !open_at_if.empty()) open_at_if.pop_back();
    }
    std::vector<int>& open = tokens_[i].directive == 0 ? open_in_code : open_in_directive;
    if (c == '(' || c == '[' || c == '{') open.push_back(i);
    const char opener = c == ')' ? '(' : c == ']' ? '[' : c == '}' ? '{' : '\0';
    if (open.empty() || tokens_[open.back()].text[0] != opener) continue;
    partners_[i] = open.back();
    partners_[open.back()] = i;
    open.pop_back();
  }
}

bool among(std::string_view word, std::string_view words) {
  if (word.empty()) return false;
  for (std::size_t at = words.find(word); at != npos; at = words.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) return true;
  }
  return false;
}

}  // namespace fftbook::rewrite
