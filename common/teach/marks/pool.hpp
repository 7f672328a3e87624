/// @file
/// Runs jobs side by side, with a progress bar.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace fftbook::teach {

/// What is graded, and the function that grades it and leaves the result in a file.
using Job = std::pair<std::string, std::function<void()>>;

/// Runs each in a process of its own, at most `workers` at once. One that throws is reported, and stops no other.
void run_in_parallel(const std::vector<Job>& jobs, std::size_t workers);

}  // namespace fftbook::teach
