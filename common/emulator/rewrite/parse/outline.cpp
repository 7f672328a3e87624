#include "emulator/rewrite/parse/outline.hpp"

#include <utility>

namespace fftbook::rewrite {
namespace {

bool expands_to(std::string_view word, std::string_view wanted, const Macros& macros, int depth) {
  if (word == wanted) return true;
  const auto macro = macros.find(word);
  // Macros may name each other in a circle.
  if (macro == macros.end() || depth == 0) return false;
  for (const std::string_view part : macro->second) {
    if (part != word && expands_to(part, wanted, macros, depth - 1)) return true;
  }
  return false;
}

class Outliner {
 public:
  Outliner(const Tokens& tokens, const Macros& macros) : tokens_(tokens), macros_(macros) {}

  Outline run() {
    scope(0, tokens_.size(), false, false);
    return std::move(outline_);
  }

 private:
  /// What has been seen so far of one declaration.
  struct Head {
    Function function;
    std::vector<int> names;
    bool in_value = false;    ///< After a variable's `=`.
    bool in_members = false;  ///< After a constructor's `:`.
  };

  void scope(int first, int last, bool in_class, bool in_template) {
    for (int i = first; i < last;) {
      i = tokens_[i].directive != 0 ? tokens_.past_directive(i) : declaration(i, last, in_class, in_template) + 1;
    }
  }

  /// Reads the declaration that starts at `first`, and returns its last token.
  int declaration(int first, int last, bool in_class, bool in_template) {
    if (among(tokens_[first].text, "public protected private")) return first + 1;
    Head head{{.first = first, .is_template = in_template, .is_member = in_class}};
    Function& function = head.function;
    for (int i = first; i < last; ++i) {
      const std::string_view text = tokens_[i].text;
      if (tokens_[i].directive != 0) continue;
      if (text == ";") return finish(head, i);
      if (text == "{") {
        if (braces(head, i)) return tokens_.partner(i);
        i = tokens_.partner(i);
      } else if (head.in_value || function.parameters >= 0) {
        head.in_members |= text == ":";
        head.in_value &= text != ",";
        if (among(text, "( [")) i = tokens_.partner(i);
      } else if (text == "(" && looks_like_macro(tokens_[i - 1]) && i == first + 1 &&
                 tokens_[tokens_.partner(i) + 1].is_name()) {
        return tokens_.partner(i);
      } else {
        i = declarator(head, i);
      }
    }
    return last;
  }

  /// Takes in a token that comes before any parameters or value, and returns the last token that goes with it.
  int declarator(Head& head, int i) const {
    const std::string_view text = tokens_[i].text;
    Function& function = head.function;
    function.is_template |= text == "template";
    head.in_value = text == "=";
    if (among(text, attributes) && tokens_.is(i + 1, "(")) return tokens_.partner(i + 1);
    if (text == "<" && tokens_.past_angles(i) != i) return tokens_.past_angles(i) - 1;
    if (text == "operator") {
      function.name = i;
      const int open = tokens_.find(i + 2, tokens_.size(), "(");
      return open < 0 ? i : open - 1;
    }
    if (tokens_[i].is_name()) function.name = i;
    if (tokens_[i].is_name() && among(tokens_[i + 1].text, "= ; , [ {")) head.names.push_back(i);
    if (text == "(") function.parameters = i;
    return among(text, "( [") ? tokens_.partner(i) : i;
  }

  /// Takes in the braces that open at `open`, and says whether they end the declaration.
  bool braces(Head& head, int open) {
    Function& function = head.function;
    const int close = tokens_.partner(open);
    if (head.in_value) {
      // A lambda with no qualifier is constexpr if it can be.
      if (tokens_.has(function.first, open, "__device__")) {
        nested(function.first, close);
      } else if (tokens_.is(open - 1, ")")) {
        outline_.functions.push_back({.first = open, .open = open, .close = close, .is_constexpr = true});
      }
      return false;
    }
    if (function.parameters >= 0) {
      if (head.in_members && (tokens_[open - 1].is_name() || tokens_.is(open - 1, ">"))) return false;
      add(function, open, close);
      nested(open, close);
      return true;
    }
    if (tokens_.has(function.first, open, "namespace") || tokens_[open - 1].text.starts_with('"')) {
      scope(open + 1, close, false, false);
      return true;
    }
    if (tokens_.has(function.first, open, "struct class union enum")) head.names.clear();
    if (head.names.empty() && !tokens_.has(function.first, open, "enum"))
      scope(open + 1, close, true, function.is_template);
    return false;
  }

  int finish(const Head& head, int last) {
    const Function& function = head.function;
    if (tokens_.has(function.first, last, "using typedef static_assert namespace concept")) return last;
    if (function.parameters >= 0) {
      add(function, last, last);
    } else if (!function.is_member && !function.is_template &&
               !tokens_.has(function.first, last, "struct class enum")) {
      for (const int name : head.names) outline_.variables.push_back({function.first, name, last});
    }
    return last;
  }

  /// Adds the lambdas and the members of local classes that have a qualifier of their own.
  void nested(int first, int last) {
    for (int i = first; i < last; ++i) {
      if (tokens_[i].directive != 0 || !may_mean(tokens_[i].text, "__device__", macros_)) continue;
      int open = i + 1;
      while (open < last && !among(tokens_[open].text, "{ ; = [")) open = std::max(open, tokens_.partner(open)) + 1;
      const int start = tokens_.is(i - 1, "__host__") ? i - 1 : i;
      if (tokens_.is(open, "{") && (among(tokens_[start - 1].text, "] )") || tokens_.has(i, open, "(")))
        add({.first = start}, open, tokens_.partner(open));
    }
  }

  void add(Function function, int open, int close) {
    function.open = open;
    function.close = close;
    bool host = false, doubt = false;
    const int end = function.parameters >= 0 ? function.parameters : open;
    for (int i = function.first; i < end; ++i) {
      const std::string_view word = tokens_[i].text;
      if (!tokens_[i].is_name() || tokens_[i].directive != 0) continue;
      const bool global = may_mean(word, "__global__", macros_);
      if (global || may_mean(word, "__device__", macros_)) function.qualifier = i;
      function.is_kernel |= global;
      function.is_constexpr |= among(word, "constexpr consteval");
      host |= may_mean(word, "__host__", macros_);
      doubt |= looks_like_macro(tokens_[i]);
    }
    // `Class::member` may have been qualified where it was declared, and so may a function that was declared before.
    function.is_member |= tokens_.is(function.name - 1, "::");
    doubt |= tokens_.is(function.name - 1, "::") || function.is_constexpr || repeats_qualified(function);
    function.side = function.qualifier >= 0 ? (host ? Side::both : Side::device) : doubt ? Side::unknown : Side::host;
    outline_.functions.push_back(function);
  }

  bool repeats_qualified(const Function& function) const {
    for (const Function& earlier : outline_.functions) {
      if (!earlier.has_body() && earlier.qualifier >= 0 && tokens_.is(earlier.name, tokens_[function.name].text))
        return true;
    }
    return false;
  }

  const Tokens& tokens_;
  const Macros& macros_;
  Outline outline_;
};

}  // namespace

const Function* Outline::innermost(int token) const {
  const Function* found = nullptr;
  for (const Function& function : functions) {
    if (function.first <= token && token <= function.close) found = &function;
  }
  return found;
}

const Function* Outline::outermost(int token) const {
  for (const Function& function : functions) {
    if (function.first <= token && token <= function.close) return &function;
  }
  return nullptr;
}

Outline outline_of(const Tokens& tokens, const Macros& macros) { return Outliner(tokens, macros).run(); }

bool may_mean(std::string_view word, std::string_view wanted, const Macros& macros) {
  return expands_to(word, wanted, macros, 4);
}

bool looks_like_macro(const Token& token) {
  return token.is_name() && token.text.size() > 1 &&
         token.text.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
}

bool may_declare(const Tokens& tokens, int index) {
  if (!among(tokens[index + 1].text, "= ; , ) [ ] { ( : >")) return false;
  int before = index - 1;
  while (among(tokens[before].text, "* &")) --before;
  if (tokens.is(before, ">") || (tokens.is(before, "[") && among(tokens[before - 1].text, "auto &"))) return true;
  const auto is_type_word = [&](int i) {
    return tokens[i].is_name() && !among(tokens[i].text, "return else do case throw");
  };
  const bool after_type = is_type_word(before);
  const bool starts_statement = among(tokens[before - 1].text, "; { } ::") || is_type_word(before - 1);
  if (after_type && (before == index - 1 || starts_statement)) return true;
  if (!after_type && !tokens.is(before, ",")) return false;

  // That leaves `a * name` and `, name`, which declare only in a statement or among parameters.
  int open = before;
  for (; open > 0 && !among(tokens[open].text, "( [ { ;"); --open) open = std::min(open, tokens.partner(open));
  if (!tokens.is(open, "(")) return !after_type;
  return among(tokens[open - 1].text, "for ]") ||
         (after_type && among(tokens[tokens.partner(open) + 1].text, "{ : const noexcept requires ->") &&
          !among(tokens[open - 1].text, "if while switch"));
}

}  // namespace fftbook::rewrite
