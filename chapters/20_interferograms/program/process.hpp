/// @file
/// What the program does with files of the user's own.
#pragma once

#include "report/report.hpp"
#include "settings.hpp"

namespace fftbook::ch20 {

/// Returns whether every file was read, and every result written.
/// @throws Error if none can be used, or if they share a result and one cannot.
bool process_files(Report& report, const Settings& settings);

}  // namespace fftbook::ch20
