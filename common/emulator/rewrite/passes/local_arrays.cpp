#include "emulator/rewrite/passes/local_arrays.hpp"

#include <algorithm>

namespace fftbook::rewrite {
namespace {

/// The first name that the statement at `first` declares, if it starts like `const ns::Type<T>* name`. Otherwise -1.
int first_declared_name(const Tokens& tokens, int first) {
  int angles = 0, words = 0, modifiers = 0;
  for (int i = first; tokens[i].directive == 0; ++i) {
    const std::string_view text = tokens[i].text;
    if (among(text, "return else do delete throw case default static extern typedef using constexpr __shared__")) break;
    if (among(text, "auto operator")) break;  // `auto [a, b]` is no array.
    if (tokens[i].is_name()) {
      if (angles == 0 && !tokens.is(i - 1, "::")) ++words;
      if (angles == 0 && among(text, "const volatile signed unsigned short long")) ++modifiers;
      // A third word is a macro, which could stand for `static`.
      if (angles == 0 && words > 1 && among(tokens[i + 1].text, "[ , =")) return words - modifiers <= 2 ? i : -1;
    } else if (text == "<" || text == ">") {
      angles += text == "<" ? 1 : -1;
    } else if (!among(text, ":: *") && (angles == 0 || among(text, "; { } (") || text.empty())) {
      break;
    }
  }
  return -1;
}

/// Whether a reference, declared after the statement, can stand for the array wherever it is used.
bool can_be_fenced(const Tokens& tokens, int name, int end_of_statement, int end_of_block) {
  for (int i = name + 1; i < end_of_block; ++i) {
    if (!tokens.is(i, tokens[name].text)) continue;
    if (i < end_of_statement) return false;
    if (tokens.is(i - 1, "(") && among(tokens[i - 2].text, "decltype size ssize")) return false;
  }
  return true;
}

void fence_statement(const Tokens& tokens, int first, int end_of_block, std::vector<std::string>& text, int& serial) {
  int end = first_declared_name(tokens, first);
  if (end < 0) return;
  std::vector<int> names{end};
  for (bool has_initialiser = false; !tokens.is(end, ";"); ++end) {
    if (end >= end_of_block || tokens[end].directive != 0) return;
    // After an `=`, a comma may be one between a template's arguments.
    has_initialiser |= tokens.is(end, "=") && !tokens.is(end + 1, "{");
    if (tokens.is(end, ",") && tokens[end + 1].is_name() && !has_initialiser) names.push_back(end + 1);
    if (among(tokens[end].text, "( [ {")) end = tokens.partner(end);
  }
  for (const int index : names) {
    if (!tokens.is(index + 1, "[") || !can_be_fenced(tokens, index, end, end_of_block)) continue;
    const std::string name(tokens[index].text), number = std::to_string(++serial);
    const std::string initial = "fftbook_local_" + number, fenced = "fftbook_fenced_" + number;
    text[index] = initial;
    text[end].append(" ::fftbook::emulator::detail::Fenced<decltype(").append(initial).append(")> ").append(fenced);
    text[end].append("(").append(initial).append(", \"").append(name).append("\"); [[maybe_unused]] auto& ");
    text[end].append(name).append(" = ").append(fenced).append(".array(").append(initial).append(");");
  }
}

/// Whether the `{` opens a block of statements that no label can jump into the middle of.
bool opens_plain_block(const Tokens& tokens, int open) {
  if (tokens.is(open - 1, ")")) return among(tokens[tokens.partner(open - 1) - 1].text, "if constexpr for while ]");
  return among(tokens[open - 1].text, "; { } : else do");
}

void fence_block(const Tokens& tokens, int open, bool is_plain, std::vector<std::string>& text, int& serial) {
  const int close = tokens.partner(open);
  for (int i = open + 1; i < close; ++i) {
    if (is_plain && among(tokens[i - 1].text, "; { }")) fence_statement(tokens, i, close, text, serial);
    if (tokens.is(i, "{")) fence_block(tokens, i, opens_plain_block(tokens, i), text, serial);
    if (among(tokens[i].text, "( [ {") && tokens.partner(i) > i) i = tokens.partner(i);
  }
}

/// A function that the compiler evaluates cannot have fences, and a goto cannot jump over them.
bool can_have_fences(const Tokens& tokens, int body) {
  int i = body;
  while (i > 0 && !among(tokens[i - 1].text, "; { }")) --i;
  for (; i < tokens.partner(body); ++i) {
    if (tokens.is(i, "goto") || (i < body && among(tokens[i].text, "constexpr consteval"))) return false;
  }
  return true;
}

/// The first token of the `a.b[i]->c` that ends just before `open`, or -1 if what ends there has another form.
int start_of_subscripted(const Tokens& tokens, int open) {
  for (int i = open - 1;; i -= 2) {
    while (tokens.is(i, "]") && tokens.partner(i) < i) i = tokens.partner(i) - 1;
    if (!tokens[i].is_name() || among(tokens[i].text, "auto const return else do delete operator")) return -1;
    if (!among(tokens[i - 1].text, ". ->")) return tokens.is(i - 1, "::") ? -1 : i;
  }
}

/// Whether the name at `first` is certainly not being declared, and the address of its element is not being taken.
bool is_used_as_element(const Tokens& tokens, int first, bool is_in_brackets) {
  if (tokens.is(first - 1, "&") || (tokens.is(first - 1, "(") && tokens.is(first - 2, "&"))) return false;
  if (among(tokens[first + 1].text, ". ->")) return true;
  if (tokens.is(first - 1, ",")) return is_in_brackets;
  if (tokens.is(first - 1, ")")) return among(tokens[tokens.partner(first - 1) - 1].text, "if for while constexpr");
  return among(tokens[first - 1].text, "; { ( [ = + - / ? : return else") ||
         (tokens.is(first - 1, "}") && tokens.is(tokens.partner(first + 1) + 1, "="));
}

/// `a.b[i]` becomes `a.b[within<__typeof__(a.b)>(i)]`.
void check_subscript(const Tokens& tokens, int open, bool is_in_brackets, std::vector<std::string>& text) {
  const int first = start_of_subscripted(tokens, open), close = tokens.partner(open);
  if (first < 0 || close <= open + 1 || !is_used_as_element(tokens, first, is_in_brackets)) return;
  std::string array;
  for (int i = first; i < close; ++i) {
    if (tokens[i].directive != 0 || tokens.is(i, "{") || tokens.spells(i, "[[")) return;
    if (i < open) array.append(i == first || tokens[i].space.empty() ? "" : " ").append(tokens[i].text);
  }
  text[open].append("::fftbook::emulator::detail::within<__typeof__(").append(array).append(")>((");
  text[close].insert(0, "))");
}

void check_subscripts(const Tokens& tokens, int open, std::vector<std::string>& text) {
  const bool is_in_brackets = tokens.is(open, "(") && !among(tokens[open - 1].text, "for if switch");
  for (int i = open + 1; i < tokens.partner(open); ++i) {
    if (tokens.is(i, "[")) check_subscript(tokens, i, is_in_brackets, text);
    if (!among(tokens[i].text, "( [ {") || tokens.partner(i) < i) continue;
    check_subscripts(tokens, i, text);
    i = tokens.partner(i);
  }
}

/// The `{` that opens the body of the function that is qualified at `i`, or -1.
int body_after(const Tokens& tokens, int i) {
  for (; i < tokens.size() && !among(tokens[i].text, "; {"); ++i) {
    if (tokens.is(i, "(")) i = tokens.partner(i);
  }
  return tokens.is(i, "{") && among(tokens[i - 1].text, ") const noexcept") ? i : -1;
}

}  // namespace

void check_local_arrays(const Tokens& tokens, std::vector<std::string>& text, int& serial) {
  for (int i = 0; i < tokens.size(); ++i) {
    if (tokens[i].directive != 0 || !among(tokens[i].text, "__global__ __device__ FFTBOOK_IN_REGISTERS")) continue;
    const int body = body_after(tokens, i);
    if (body < 0) continue;
    // The host's branch of a function for both sides may have an array of run-time length, which no template can name.
    if (tokens.has(i - 1, body, "__host__") && tokens.has(body, tokens.partner(body), "__CUDA_ARCH__")) continue;
    if (can_have_fences(tokens, body)) fence_block(tokens, body, true, text, serial);
    check_subscripts(tokens, body, text);
    i = std::max(i, tokens.partner(body));
  }
}

}  // namespace fftbook::rewrite
