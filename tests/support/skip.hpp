/// @file
/// How a test says that it cannot run here. doctest's own skip decorator would leave CTest showing a pass.
#pragma once

#include <cstdio>
#include <string>

namespace fftbook {

/// The exit status that CTest shows as skipped.
inline constexpr int skipped_status = 77;

inline bool has_skipped = false;

/// For `if (skipped_without(has_gdb, "gdb")) return;`. Unless some test fails, the program then ends as skipped.
inline bool skipped_without(bool is_there, const std::string& need) {
  if (!is_there) std::printf("Skipped a test that needs %s.\n", need.c_str());
  has_skipped |= !is_there;
  return !is_there;
}

/// `status` is doctest's.
inline int final_status(int status) { return status == 0 && has_skipped ? skipped_status : status; }

}  // namespace fftbook
