/// @file
/// A kernel's tables, as the host makes them. given/layout.cuh says what is in each.
#pragma once

#include <cstdint>

#include "24_gpu_any_length/given/recipe.hpp"
#include "core/types.hpp"

namespace fftbook::ch24 {

/// The exercise's rader_slots().
using RaderSlots = void (*)(int p, int g, std::uint16_t* sample_slot, std::uint16_t* bin_slot);

struct HostTables {
  HostTables(const Recipe& recipe, RaderSlots rader_slots);

  /// The three tables of twiddles, in which each root is followed by its fourth power; the spectrum; and the chirp.
  std::vector<Complex> numbers;
  std::size_t last = 0, rows = 0, spectrum = 0, chirp = 0;  ///< Where each starts in `numbers`.

  std::vector<std::uint16_t> slots;  ///< Those of the P samples, and then those of the P bins.
};

/// The least g whose powers are all the nonzero remainders of the prime `p`.
int primitive_root(int p);

/// The slot in which passes with those radices leave bin `k`: its digits, in reverse order.
int reversed_digits(int k, const std::vector<int>& radices);

}  // namespace fftbook::ch24
