/// @file
/// Writes zip files with CMake, which every student has.
#pragma once

#include "support/paths.hpp"
#include "support/text.hpp"

namespace fftbook {

/// The file at the top of a submission that holds workbook_version() as it was when `submit` ran.
inline constexpr const char* version_file_name = "fftbook-version.txt";

/// Packs `names`, which are files or folders in `folder`. An older `zip` is replaced only once the new one is whole.
void write_zip(const Path& zip, const Path& folder, const Strings& names);

}  // namespace fftbook
