/// @file
/// Small mechanical changes to a solution, with which to test the tests.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "support/text.hpp"

namespace fftbook {

struct Mutant {
  std::string step;      ///< Whose region it is in.
  std::size_t line = 0;  ///< Counted from 0.
  std::string text;      ///< What that line becomes.
};

/// Inside the steps' regions: each operator flipped, each bound and number moved by one, and each barrier removed.
std::vector<Mutant> make_mutants(const Strings& lines);

}  // namespace fftbook
