#include "emulator/rewrite/passes/host_variables.hpp"

namespace fftbook::rewrite {
namespace {

/// Where the function round the token may declare its name, or -1.
int local_declaration(const Source& source, int token) {
  const Function* const function = source.outline.outermost(token);
  for (int i = token; function != nullptr && i >= function->first; --i) {
    if (source.tokens.is(i, source.tokens[token].text) && may_declare(source.tokens, i)) return i;
  }
  return -1;
}

int statement_start(const Tokens& tokens, int i) {
  while (i > 0 && !among(tokens[i - 1].text, "; { }")) --i;
  return i;
}

/// Whether the tokens from `first` up to `last` plainly have a value that only a running thread knows.
bool varies(const Source& source, int first, int last) {
  const Tokens& tokens = source.tokens;
  if (tokens.has(first, last, "sizeof decltype size")) return false;
  if (tokens.has(first, last, "threadIdx blockIdx blockDim gridDim")) return true;
  for (int i = first; i < last; ++i) {
    const bool is_variable = tokens[i].is_name() && !among(tokens[i - 1].text, ". -> ::") && !tokens.is(i + 1, "::");
    const int declared = is_variable ? local_declaration(source, i) : -1;
    if (declared < 0 || declared >= first) continue;
    const Function& function = *source.outline.outermost(i);
    if (declared < function.open) {
      if (declared > function.parameters) return true;
      continue;
    }
    const int start = statement_start(tokens, declared);
    // A generic lambda's parameter may carry a constant in its type.
    if (tokens.has(start, declared, "constexpr [ using")) continue;
    if (!tokens.has(start, declared, "const") || tokens.is(declared + 1, ":")) return true;
    if (varies(source, declared + 1, std::min(first, tokens.find(declared, tokens.size(), ";")))) return true;
  }
  return false;
}

/// Whether the token may be in something that the compiler works out, or only takes the type of.
bool may_be_unevaluated(const Source& source, int use) {
  const Tokens& tokens = source.tokens;
  for (int i = source.outline.outermost(use)->open; i < use; ++i) {
    const bool is_lambda = tokens.is(i, "=") && tokens.is(i + 1, "[") && tokens.has(i - 4, i, "constexpr");
    if (is_lambda && tokens.partner(tokens.find(i, tokens.size(), "{")) > use) return true;
  }
  return tokens.has(statement_start(tokens, use), use, "sizeof decltype constexpr static_assert size");
}

/// The host variable that the name at `use` must mean, or null.
const Variable* host_variable(const Program& program, const Source& source, int use) {
  const Tokens& tokens = source.tokens;
  const Variable* found = nullptr;
  for (const Variable& variable : source.outline.variables) {
    if (variable.name < use && tokens.is(variable.name, tokens[use].text)) found = &variable;
  }
  if (found == nullptr || among(tokens[use - 1].text, ". -> ::") || tokens.is(use + 1, "::")) return nullptr;
  if (program.macros.contains(tokens[use].text) || !program.functions_named(tokens[use].text).empty()) return nullptr;
  if (may_be_local(source, use)) return nullptr;
  for (int i = found->first; i < found->name; ++i) {
    for (const char* qualifier : {"__device__", "__constant__", "__shared__", "__managed__"}) {
      if (may_mean(tokens[i].text, qualifier, program.macros)) return nullptr;
    }
  }
  // A member, or a variable of another namespace, may have the same name.
  for (int i = 0; i < tokens.size(); ++i) {
    if (i != found->name && tokens.is(i, tokens[use].text) && source.outline.outermost(i) == nullptr &&
        may_declare(tokens, i))
      return nullptr;
  }
  return found;
}

/// Whether the name at `use` is one whole argument of std::min or its kin, with another that is no constant.
bool is_passed_by_reference(const Source& source, int use) {
  const Tokens& tokens = source.tokens;
  if (!among(tokens[use - 1].text, "( ,") || !among(tokens[use + 1].text, ", )")) return false;
  int open = use - 1;
  for (; open > 0 && !among(tokens[open].text, "( [ {"); --open) open = std::min(open, tokens.partner(open));
  return tokens.is(open, "(") && among(tokens[open - 1].text, "min max clamp") && tokens.is(open - 3, "std") &&
         varies(source, open + 1, tokens.partner(open));
}

}  // namespace

bool may_be_local(const Source& source, int token) { return local_declaration(source, token) >= 0; }

int find_maths_call(const Program& program, const Tokens& tokens, int first, int last) {
  constexpr std::string_view maths =
      "sqrt sin cos tan asin acos atan atan2 exp exp2 log log2 log10 pow sqrtf sinf cosf tanf asinf acosf atanf atan2f "
      "expf exp2f logf log2f log10f powf";
  // What a lambda calls, or sizeof, is not worked out here.
  if (tokens.has(first, last, "return sizeof decltype ;")) return -1;
  for (int i = first; i < last; ++i) {
    if (!among(tokens[i].text, maths) || !tokens.is(i + 1, "(") || among(tokens[i - 1].text, ". ->")) continue;
    const bool may_be_own = !program.functions_named(tokens[i].text).empty() || program.macros.contains(tokens[i].text);
    if (tokens.is(i - 2, "std") || !may_be_own) return i;
  }
  return -1;
}

std::string misuse_of_host_variable(const Program& program, const Source& source, int use) {
  const Variable* const variable = host_variable(program, source, use);
  const Tokens& tokens = source.tokens;
  if (variable == nullptr || may_be_unevaluated(source, use)) return "";
  const std::string name = "`" + std::string(tokens[use].text) + "`";
  const auto is = [&](const char* word) {
    bool found = false;
    for (int i = variable->first; i < variable->name; ++i) found |= may_mean(tokens[i].text, word, program.macros);
    return found;
  };

  const bool is_indexed = tokens.is(use + 1, "[");
  const bool is_pointer = tokens.is(variable->name - 1, "*");
  const bool is_constant = is("constexpr") ? !is_indexed || !varies(source, use + 2, tokens.partner(use + 1))
                                           : is("const") && !is_indexed && !is_pointer;
  if (!is_constant) {
    return name +
           " is in host memory, which device code cannot use. Mark it __constant__ or __device__, or pass it as an "
           "argument.";
  }
  if (find_maths_call(program, tokens, variable->name, variable->last) >= 0 && tokens.is(variable->name + 1, "=") &&
      !tokens.has(variable->first, variable->last, ",")) {
    return name +
           " is worked out on the host when the program starts, so device code cannot use it. Write out its value.";
  }
  if (is_passed_by_reference(source, use)) {
    return name +
           " is a host constant, to which device code cannot take a reference. Use CUDA's min and max, with no std::.";
  }
  return "";
}

}  // namespace fftbook::rewrite
