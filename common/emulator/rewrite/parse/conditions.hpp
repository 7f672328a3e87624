/// @file
/// Finds the conditions that may come out differently for the emulator and for nvcc.
#pragma once

#include "emulator/rewrite/edits.hpp"

namespace fftbook::rewrite {

/// One #if, #ifdef or #ifndef, with all that belongs to it.
struct Conditional {
  std::vector<int> tests;  ///< The `#` of the first directive, and of each #elif.
  int end = 0;             ///< The first token after the #endif.

  int first() const { return tests.front(); }
};

/// In the order in which they open.
std::vector<Conditional> conditionals_of(const Tokens& tokens);

/// Whether a test names `macro`, or a macro that expands to it.
bool depends_on(const Program& program, const Tokens& tokens, const Conditional& conditional, std::string_view macro);

/// Lines that have the preprocessor try each test with each of the `values` of `macro`, and reach `code` if a test is
/// true for some and false for others. An empty value leaves the macro undefined.
std::string if_it_varies(const Tokens& tokens, const Conditional& conditional, const std::string& macro,
                         const std::vector<std::string>& values, const std::string& code);

/// Notes each place where the file can tell the emulator from a card, or one card or toolkit from another.
void note_telltales(const Program& program, Edits& edits);

}  // namespace fftbook::rewrite
