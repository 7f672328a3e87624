/// @file
/// Rebuilds the requests that a warp would make. On a GPU its lanes run an instruction together; here they run one
/// after another, so the k-th visits of the lanes to one site are taken to be one request.
#pragma once

#include <array>

#include "emulator/runtime/memory/sites.hpp"
#include "emulator/runtime/races/shadow.hpp"

namespace fftbook::emulator {

inline constexpr unsigned bank_count = 32;
inline constexpr std::size_t bank_bytes = 4, sector_bytes = 32;

/// One thread's part in a request.
struct LaneAccess {
  const Region* region = nullptr;
  std::size_t offset = 0;
  std::uint32_t previous = 0;  ///< The request's previous access in the log, counting from 1.
  std::uint16_t thread = 0;
  std::uint8_t bytes = 0;
  Use use = Use::read;
};

/// How many different words one pass of a request wants from each bank of shared memory.
using BankLoads = std::array<std::uint8_t, bank_count>;

/// Notes an access by the running thread.
void log_access(const Site& site, const Region& region, std::size_t offset, std::size_t bytes, Use use);

/// Counts the requests in the log and empties it. The warp's lanes must all have stopped.
void close_requests();

}  // namespace fftbook::emulator
