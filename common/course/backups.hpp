/// @file
/// Copies of a student's file, made before the workbook overwrites it. None is ever deleted.
#pragma once

#include <optional>
#include <string>

#include "course/workbook.hpp"

namespace fftbook {

/// The newest backup of the chapter's exercise.
std::optional<Path> latest_backup(const Chapter& chapter);

/// Writes `contents` to the exercise. Returns where its old contents were saved, unless they were the starter's or the
/// same as the new ones.
std::optional<Path> replace_exercise(const Chapter& chapter, const std::string& contents);

}  // namespace fftbook
