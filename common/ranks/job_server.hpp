/// @file
/// The ranks' side of jobs.hpp.
#pragma once

#include <filesystem>

#include "ranks/jobs.hpp"

namespace fftbook {

/// Where the ranks leave their results, and why they stopped.
struct JobFolder {
  std::filesystem::path path;

  [[nodiscard]] std::filesystem::path result(std::size_t job, std::size_t rank) const {
    return path / (std::to_string(job) + "." + std::to_string(rank));
  }
  /// `kind` is "out" or "err" for a stream, or "end" for lines that say why the rank stopped early.
  [[nodiscard]] std::filesystem::path log(const char* kind, std::size_t rank) const {
    return path / (kind + std::to_string(rank));
  }
};

/// The processor time that one rank may spend on one job. A rank that waits for another spends it too.
inline constexpr int seconds_a_job = 2;

/// Runs the jobs as one of the ranks, and ends the process.
[[noreturn]] void serve(const std::vector<Job>& jobs, const JobFolder& folder);

}  // namespace fftbook
