/// @file
/// Tests that run on MPI ranks.
///
/// The step's own process is no rank. It starts mpirun on this same program, with the same step and seed, so the ranks
/// come to the same call with the same jobs. They run them, and leave what they return in files. The step's process
/// then judges those, and is there to say what happened if a rank crashes or never returns.
#pragma once

#include <functional>
#include <optional>

#include "ranks/launch.hpp"
#include "ranks/world.hpp"
#include "reference/signal.hpp"
#include "validate/diagnosis/diagnosis.hpp"

namespace fftbook {

struct Job {
  std::string name;   ///< The student's function.
  std::string where;  ///< As in "4 × 6 × 5 on 3 ranks".
  std::size_t ranks = 1;
  std::function<Signal(MPI_Comm group)> work;                     ///< Runs in each of that many ranks.
  std::function<bool(const std::vector<Signal>& results)> judge;  ///< Is given what each of them returned.
  std::optional<Diagnosis> cause;  ///< What must be wrong if MPI refuses a call, given the jobs that have passed.
};

/// Whether each job runs to its end and is judged right. It stops at the first that is not.
bool pass_on_ranks(const std::vector<Job>& jobs, Transport transport = Transport::shared_memory);

/// The most bytes of the heap that `work` holds at once.
std::size_t peak_heap_in(const std::function<void()>& work);

}  // namespace fftbook
