/// @file
/// Reads generated code back, so that it can be checked, counted and run with no compiler.
#pragma once

#include <span>
#include <stdexcept>

#include "core/types.hpp"
#include "listing.hpp"

namespace fftbook::ch11 {

/// Operations on real numbers. A change of sign is free: compilers fold it into the next addition.
struct Cost {
  std::size_t additions = 0;  ///< Subtractions too.
  std::size_t multiplications = 0;

  [[nodiscard]] std::size_t total() const { return additions + multiplications; }
};

/// Generated code that would not compile for every number type. The message quotes the line.
struct BadCode : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Reading {
  std::vector<Complex> outputs;
  Cost cost;
};

/// Runs `code` in double precision, with `x` as the values of inputs().
/// @throws BadCode at the first line, or output, that breaks the rules of Listing::define().
Reading read_back(const Listing& code, const Values& outputs, std::span<const Complex> x);

struct Butterfly {
  std::string text;  ///< As from function_text().
  Cost cost;
  double error = 0;  ///< Relative to a sum from the definition.
};

/// Has butterfly() write the code for `radix`, and reads it back.
/// @throws BadCode (naming the radix) if the code breaks the rules or does not compute the transform.
Butterfly checked_butterfly(std::size_t radix);

/// What the definition costs when the products with 1, in row 0 and column 0, are left out.
Cost direct_cost(std::size_t radix);

}  // namespace fftbook::ch11
