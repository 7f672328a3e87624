/// @file
/// The factorisations that are worth trying, and a guess at what each costs.
#pragma once

#include <vector>

#include "transforms/line.hpp"

namespace fftbook::library {

/// Whether the library has a codelet for each prime factor of `n`.
constexpr bool has_codelets(std::size_t n) { return is_smooth(n, 19); }

/// What a guess needs to know of the kernels.
struct Machine {
  std::size_t lanes = 0;  ///< Of the widest vectors.
  std::size_t number_bytes = 0;
  std::size_t registers = 0;
  std::size_t instructions[greatest_radix + 1]{};  ///< Of each radix's butterfly.
};

/// Factorisations for a line of `n`, the most promising first. Each multiplies to `n` itself, to `n` − 1 for Rader's
/// algorithm, or to about 2`n` for Bluestein's. With `is_shared`, threads will share the one line.
std::vector<Recipe> line_candidates(std::size_t n, const Machine& machine, bool is_shared);

/// The same for columns of length `n`, which has_codelets(). Only `down` and `tile` matter.
std::vector<Recipe> column_candidates(std::size_t n, const Machine& machine, bool is_cold);

/// `recipe`, and then others like it that differ in the width of their tiles.
std::vector<Recipe> with_other_tiles(const Recipe& recipe, const Machine& machine);

/// Whether the library can run `recipe`, which may have come from a file, for that purpose.
bool serves_line(const Recipe& recipe, std::size_t n);
bool serves_columns(const Recipe& recipe, std::size_t n);

}  // namespace fftbook::library
