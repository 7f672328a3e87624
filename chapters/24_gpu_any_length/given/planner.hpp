/// @file
/// The planner: it lists the ways to do a length, and estimates the time of each.
#pragma once

#include "24_gpu_any_length/given/recipe.hpp"

namespace fftbook::ch24 {

/// What a kernel is wanted for.
struct Job {
  int n = 1;
  int point_bytes = 8;
  std::size_t shared_bytes = 48 << 10;  ///< The most that the card lets a block have.
  bool loads_across = false;            ///< Whether the ends' `load_lanes` are `across`.
  bool stores_across = false;
  bool is_round_trip = false;  ///< Whether each row is the whole length, and is transformed there and back.
};

inline constexpr std::size_t most_factorisations = 5;

/// The likely ways to do `job`, at most `most` of them. There are none if no block can hold it. First come up to
/// `most_factorisations`, the cheapest first, and then the cheapest again with other blocks.
std::vector<Recipe> recipes_for(const Job& job, std::size_t most = 1);

}  // namespace fftbook::ch24
