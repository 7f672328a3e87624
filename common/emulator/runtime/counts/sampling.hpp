/// @file
/// Runs work that is far too large to emulate, by leaving most of it out. See run_sampled() in inspect.hpp.
///
/// Whatever does run is what a GPU could have run, so its faults are real. A word that the omitted work might have
/// changed is unknown, and reads as a NaN, which arithmetic carries through to every result that depends on it.
#pragma once

#include <limits>

#include "emulator/runtime/memory/sites.hpp"
#include "emulator/runtime/races/shadow.hpp"

namespace fftbook::emulator {

/// The loads and stores that kernels may still make. Only a sampled run ever uses them up.
inline std::uint64_t accesses_left = std::numeric_limits<std::uint64_t>::max();

/// Charges for a thread's turn, which takes as long as several accesses. The last is left for a hook to use up.
inline void charge_for_turn() {
  constexpr std::uint64_t cost = 8;
  accesses_left = accesses_left > cost ? accesses_left - cost : 1;
}

/// Whether a device allocation of this size, made now, is to be reserved and not filled.
bool should_be_sparse(std::size_t bytes);

/// The blocks of a launch that are left out: those from `first` up to, but not including, `last`.
struct OmittedBlocks {
  std::size_t first = 0, last = 0;
};

/// The grid calls these around each launch, and after each block. Outside a sampled run, no block is left out.
OmittedBlocks begin_sampled_launch(const std::string& kernel, std::size_t blocks);
void end_sampled_block();
void end_sampled_launch();

/// Gives up the rest of the run, in the middle of a kernel's thread.
[[noreturn]] void cut_sample_short();

/// Stands in for the usual checks on a kernel's access to a sparse region.
void sparse_access(Site& site, Region& region, std::size_t offset, std::size_t bytes, Use use);

/// Does as much of a copy as the sample needs. Returns false if it is an ordinary one, and is left to the caller.
bool sampled_copy(Region* to, char* target, Region* from, const char* source, std::size_t bytes);

/// Whether a copy or fill of this many bytes in `region` is too large to do. If so, its result becomes unknown.
bool omits_bulk_operation(const Region* region, std::size_t bytes);

/// Notes that a copy or fill has given these bytes of a sparse region a known value.
void mark_known(Region& region, std::size_t offset, std::size_t bytes);

/// Keeps `fault` for the result of the sampled run, which then ends. Returns false outside such a run.
bool keep_for_sample(const Fault& fault);

/// Whether the running thread has made a fault that only ends the sampled run, and not the process.
bool sample_has_stopped();

}  // namespace fftbook::emulator
