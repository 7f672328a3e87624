/// @file
/// Writes zip files with CMake, which every student has.
#pragma once

#include "support/paths.hpp"
#include "support/text.hpp"

namespace fftbook {

/// Packs `names`, which are files or folders in `folder`. An older `zip` is replaced only once the new one is whole.
void write_zip(const Path& zip, const Path& folder, const Strings& names);

}  // namespace fftbook
