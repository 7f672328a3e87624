/// @file
/// Files of made-up interferograms, on disk.
#pragma once

#include <filesystem>
#include <memory>

#include "support/draft.hpp"
#include "support/text.hpp"

namespace fftbook::ch20 {

struct Workload {
  std::filesystem::path folder;
  Strings files;
  /// Files that are not to be kept never get a name, so that they go when the program does, however it ends.
  std::vector<std::unique_ptr<Draft>> temporary;
};

/// Writes those of `count` files that the folder `kept_in` does not have yet. If that is empty, they are temporary.
/// @throws Error if there is no room for them and their spectra, or if something else has one of their names.
Workload make_workload(const std::string& kept_in, std::size_t count, std::size_t threads);

}  // namespace fftbook::ch20
