/// @file
/// Splits C++ into tokens, finely enough that comments and strings are never taken for code.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fftbook::rewrite {

/// A name, a number, a literal, `::`, `->` or one other character.
struct Token {
  std::string_view text;
  std::string_view space;  ///< The white space and comments before it.
  int line = 0;
  int directive = 0;  ///< The line on which its preprocessor directive starts, or 0 outside one.

  bool is_name() const;
};

/// The tokens of one file, which must outlive them. The last is empty and carries the trailing space.
class Tokens {
 public:
  explicit Tokens(std::string_view source);

  int size() const { return static_cast<int>(tokens_.size()); }

  /// Out of range there are empty tokens, so that looking around needs no checks.
  const Token& operator[](int index) const;

  bool is(int index, std::string_view text) const { return (*this)[index].text == text; }

  /// Whether the characters of `text`, such as "<<<", start at `index` with no space between them.
  bool spells(int index, std::string_view text) const;

  /// Whether `#name` starts at `index`.
  bool starts_directive(int index, std::string_view name) const;

  /// The partner of the round, square or curly bracket at `index`, or `index` itself if it has none.
  int partner(int index) const;

  /// The `#` of the directive that holds the token, and the first token after that directive.
  int directive_start(int index) const;
  int past_directive(int index) const;

  /// Whether the token is part of a directive with one of the space-separated `names`.
  bool in_directive(int index, std::string_view names) const;

  /// The token after the template arguments that open at `index`, or `index` itself if none do.
  int past_angles(int index) const;

  /// The first token from `first` up to `last` that is one of the space-separated `words`, or -1.
  int find(int first, int last, std::string_view words) const;
  bool has(int first, int last, std::string_view words) const { return find(first, last, words) >= 0; }

  /// nvcc reads a launch's brackets as `<<` and `<`, and `>>` and `>`, so Visual Studio's `<< <` is one too.
  bool opens_launch(int index) const { return spells(index, "<<") && is(index + 2, "<") && !is(index - 1, "operator"); }

 private:
  void match_brackets();

  std::vector<Token> tokens_;
  std::vector<int> partners_;
};

/// Whether `word` is one of the space-separated `words`.
bool among(std::string_view word, std::string_view words);

}  // namespace fftbook::rewrite
