/// @file
/// The new text of one file. Each line keeps its number.
///
/// The rewriter does not know which branches of an #if are live. So it never reports anything itself, but leaves each
/// message in the code as a pragma, which the compiler acts on only if it gets there.
#pragma once

#include <string>
#include <vector>

#include "emulator/rewrite/parse/program.hpp"

namespace fftbook::rewrite {

class Edits {
 public:
  Edits(const Source& source, bool note_doubts);

  const Source& source;
  std::vector<std::string> text;    ///< What stands in place of each token.
  std::vector<std::string> before;  ///< What is put in front of that.

  /// The new text of the tokens from `first` up to `last`.
  std::string joined(int first, int last) const;

  /// Whole lines, each ending with a line break, made fit to stand just before the token or its directive.
  std::string as_lines(int token, const std::string& lines) const;
  void insert_lines(int token, const std::string& lines);

  /// Inserts code, such as a pragma, that takes effect if the compiler reaches the token.
  void insert(int token, const std::string& code);

  /// The pragma for valid CUDA that the emulator cannot run.
  std::string unsupported_pragma(int token, const std::string& what) const;
  void unsupported(int token, const std::string& what) { insert(token, unsupported_pragma(token, what)); }

  /// The pragma for code that may do something else on a card, or nothing where such doubts are not noted. `deed`
  /// continues a sentence whose subject is the file and line.
  std::string doubt_pragma(int token, const std::string& deed) const;

 private:
  std::string place(int token) const;

  bool note_doubts_;
};

std::string string_literal(const std::string& text);
std::string pragma_operator(const std::string& text);
std::string error_pragma(const std::string& message);

}  // namespace fftbook::rewrite
