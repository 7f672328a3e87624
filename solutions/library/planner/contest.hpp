/// @file
/// Finds the fastest of several factorisations by timing them.
#pragma once

#include <functional>
#include <vector>

#include "transforms/line.hpp"

namespace fftbook::library {

/// A factorisation that is built, and ready to be timed.
struct Entrant {
  std::size_t repeats = 0;    ///< How many runs dwarf the clock's own cost. It is the same for all of a contest.
  std::function<void()> run;  ///< Empty if the factorisation may not be used.
};

/// The fastest of as many `recipes`, from the first on, as about `seconds` allows.
Recipe fastest(const std::vector<Recipe>& recipes, const std::function<Entrant(const Recipe&)>& enter, double seconds);

}  // namespace fftbook::library
