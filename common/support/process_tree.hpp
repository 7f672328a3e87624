/// @file
/// A process and all that descend from it, as /proc shows them.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <string>
#include <vector>

namespace fftbook {

struct ProcessUsage {
  pid_t id = 0;
  pid_t parent = 0;
  std::string name;
  double cpu_seconds = 0;  ///< With that of the children that it has waited for.
  std::size_t resident_bytes = 0;
  std::size_t threads = 0;
};

/// `head` comes first. Processes that end while they are being read are left out.
std::vector<ProcessUsage> process_tree(pid_t head);

}  // namespace fftbook
