/// @file
/// Runs jobs side by side, with a progress bar.
#pragma once

#include <cstddef>
#include <functional>

namespace fftbook::teach {

/// Calls `job` with each number below `count`, each in a process of its own and at most `workers` at once. A job
/// leaves its result in a file. One that throws has its message printed, and stops no other.
void run_in_parallel(std::size_t count, std::size_t workers, const std::function<void(std::size_t)>& job);

}  // namespace fftbook::teach
