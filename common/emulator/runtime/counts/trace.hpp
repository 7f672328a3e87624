/// @file
/// Records the requests of the first warps of each launch, for trace_svg() to draw.
#pragma once

#include <span>

#include "emulator/runtime/counts/requests.hpp"

namespace fftbook::emulator {

/// One thread's part in a request.
struct Touch {
  unsigned thread = 0;
  std::size_t offset = 0, bytes = 0;
  bool collided = false;  ///< Whether another thread wants a different word from its bank in the same pass.
};

/// One load or store by one warp.
struct TracedRequest {
  const Site* site = nullptr;
  Use use = Use::read;
  const Region* region = nullptr;
  std::string array;
  std::size_t element_bytes = 0;
  std::vector<Touch> touches;

  /// Sectors of global memory or passes through the banks: what it takes, and the fewest that could do.
  std::size_t cost = 0, least_cost = 0;

  /// The threads that the banks take together and that collide the most, and how many passes they need.
  std::vector<Touch> worst_group;
  std::size_t worst_passes = 1;

  bool shared() const { return region->space == Space::shared; }
};

/// The stretch from one launch or barrier to the next.
struct Phase {
  std::string title;
  bool starts_launch = false;
  std::vector<TracedRequest> requests;
  std::size_t requests_left_out = 0;
};

struct Trace {
  std::vector<Phase> phases;
  std::size_t phases_left_out = 0;
};

inline bool tracing = false;

void trace_launch(const std::string& kernel);
void trace_barrier(int line);

/// Begins a request. One of the next two functions then gives its cost.
void trace_request(const Site& site, std::span<const LaneAccess> lanes);
void trace_sectors(std::size_t sectors);

/// Called for each group of the request's lanes that the banks take together.
void trace_bank_group(std::span<const LaneAccess> lanes, const BankLoads& loads);

std::string draw_trace(const Trace& trace);

}  // namespace fftbook::emulator
