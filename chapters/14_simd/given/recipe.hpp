/// @file
/// One factorisation of a transform, and the factorisations that are worth trying.
#pragma once

#include <string>
#include <vector>

#include "core/dispatch.hpp"
#include "core/lengths.hpp"

namespace fftbook::ch14 {

/// The radices that have vector code. Radix 1 only copies, and stands in where a length is 1.
using Radices = Choices<1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 16>;

/// The most columns that one butterfly can take without running far out of registers.
inline constexpr std::size_t widest_strip = 16;

/// A factorisation. N = R·C samples are taken as a matrix of R rows and C columns.
struct Recipe {
  Lengths down;          ///< The radices of the first transforms, whose length is R. Never empty.
  Lengths across;        ///< The radices of the second transforms, whose length is C. Never empty.
  std::size_t tile = 1;  ///< How many vectors' worth of columns go through their stages together.
  bool detour = false;   ///< The middle matrix gets a scratch array, even where it would fit in the output.

  [[nodiscard]] std::size_t rows() const { return product(down); }
  [[nodiscard]] std::size_t columns() const { return product(across); }
  [[nodiscard]] std::size_t size() const { return rows() * columns(); }

  /// Whether the matrix is one or two vectors wide, and whole squares long. It is then one tile, and takes a short cut.
  [[nodiscard]] bool is_strip(std::size_t lanes) const {
    const bool is_narrow = columns() == lanes || (columns() == 2 * lanes && columns() <= widest_strip);
    return is_narrow && rows() % lanes == 0 && !detour;
  }

  bool operator==(const Recipe& other) const = default;
};

/// "8·8 × 16·4, tile 2W".
std::string to_string(const Recipe& recipe);

/// @throws std::out_of_range (naming `function`) if the `width` columns from `first` are not a tile of a matrix that
/// has `columns`.
void check_tile(const char* function, std::size_t first, std::size_t width, std::size_t widest, std::size_t columns);

/// What the search needs to know of the code that will run.
struct Hardware {
  std::size_t lanes = 0;
  std::size_t number_bytes = 0;  ///< Of one complex number.
};

/// A guess at the time that `recipe` takes, in instructions. It is good enough to make a short list.
double estimated_cost(const Recipe& recipe, const Hardware& hardware);

/// A factorisation for each way to split `n`, which has no prime factor above 13. The most promising come first.
std::vector<Recipe> splits_of(std::size_t n, const Hardware& hardware);

/// The same split, with no radix of 8 or 16.
Recipe with_low_radices(Recipe recipe, const Hardware& hardware);

/// `recipe`, and then others like it that differ in the one respect.
std::vector<Recipe> with_other_tiles(const Recipe& recipe, const Hardware& hardware);
std::vector<Recipe> with_other_radices(const Recipe& recipe, Lengths Recipe::*half, const Hardware& hardware);

}  // namespace fftbook::ch14
