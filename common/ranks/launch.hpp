/// @file
/// Starts this same program again as several MPI ranks, all on this machine.
#pragma once

#include "support/process.hpp"

namespace fftbook {

/// How ranks on one machine reach each other. Only Open MPI can be told.
enum class Transport { shared_memory, tcp };

/// Whether mpirun, srun or one of their kin started this process.
bool is_rank();

/// How many processors this process may use.
std::size_t usable_cores();

/// The command that runs this program on `ranks` ranks. There may be more of them than cores.
Command on_ranks(std::size_t ranks, const Strings& arguments, Transport transport = Transport::shared_memory);

/// Set in each rank that on_ranks() starts.
inline constexpr const char* launch_mark = "FFTBOOK_LAUNCHED";

}  // namespace fftbook
