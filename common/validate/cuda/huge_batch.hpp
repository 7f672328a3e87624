/// @file
/// Tests of arrays that are far too long to emulate whole, up to and beyond 2³² elements. Only the emulator has them.
///
/// The first and last few blocks of each launch run, on arrays that are zero but for their ends. A step fails only for
/// a fault in those blocks, or for a result that no other block could put right. Make these a step's last tests.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "reference/transfer.hpp"

namespace fftbook {

/// A function of an array of any number of pieces, each `n` elements long.
struct BatchedCall {
  std::string name;
  int n = 1;
  std::function<void(const float2* in, float2* out, std::int64_t batch)> call;

  /// Gives the right output at the start or the end of the array, from the input there. By default, it transforms.
  std::function<Signal(const Signal& input, bool is_start)> right;

  /// Describes a case. By default, as a batch of transforms.
  std::function<std::string(std::int64_t batch)> where;

  bool is_in_place = false;  ///< Whether the input is in `out`.

  /// The lengths, in elements, at which some index or count that the contract allows stops fitting in 32 bits.
  std::vector<std::int64_t> overflows;
};

/// Forward calls of a function whose batch is an `int`.
BatchedCall forward_batches(const std::string& name, const DeviceTransform& function, int n);

/// The lengths at which an `int` and an `unsigned` overflow, if they count elements, or runs of `run` elements.
std::vector<std::int64_t> overflows_of_elements_and(std::int64_t run = 1);

/// Each call is right at both ends of longer and longer arrays: up to 2²⁹ elements, and then on each side of each of
/// its `overflows`. This finds a grid that has been capped, and an index or offset that is held in 32 bits.
bool reaches_both_ends(const std::vector<BatchedCall>& calls);

/// `search` gives the index of the one element of `count` that is not zero, which is the last.
bool searches_to_the_end(const std::string& name, int count, const std::function<int(const float2*)>& search);

}  // namespace fftbook
