/// @file
/// The planner's model of a kernel's time, and of its bank conflicts.
#pragma once

#include "24_gpu_any_length/given/planner.hpp"

namespace fftbook::ch24 {

/// The estimated time, in copies of the data. It is infinite if the block is too large.
double cost_of(const Recipe& recipe, const Job& job);

/// A rough count of the instructions in one row's passes, by which to drop the worst factorisations early.
double row_work(const std::vector<int>& radices);

/// The bytes of a multiprocessor to set aside as shared memory. The rest is its L1 cache, which holds the tables and
/// the loads that are in flight. A large card is faster with one block fewer than with hardly any cache.
std::size_t carve_out(std::size_t block_bytes, std::size_t most_bytes);

/// The most blocks that could share a multiprocessor, and still each have the registers that they need.
int resident_blocks(const Recipe& recipe, const Job& job);

/// Sets the recipe's padding, and its lanes in rows, to those with the fewest bank conflicts.
void choose_padding(Recipe& recipe, const Job& job);

}  // namespace fftbook::ch24
