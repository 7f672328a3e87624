/// @file
/// A mistake as the files in this folder describe it. README.md gives the format.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "support/text.hpp"

namespace fftbook::mistakes {

struct Edit {
  std::string from;
  std::string to;
};

struct Planted {
  std::string base = "solution";
  std::set<std::string> ids;  ///< Exactly those that the verdict must have.
  Strings words;              ///< Each must be in one of its messages.
  Strings banned_words;       ///< No message may contain any of these.
  std::string line;           ///< Part of a line that must be blamed, if not empty.
  std::vector<Edit> edits;
};

/// The mistake called `name` in `list`.
/// @throws Error if there is none, or if its entry is malformed.
Planted find_planted(const std::string& list, const std::string& name);

/// `source` with the edits made.
/// @throws Error unless each finds its text exactly once.
std::string with_edits(std::string source, const std::vector<Edit>& edits);

}  // namespace fftbook::mistakes
