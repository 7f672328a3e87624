/// @file
/// Whose code is checked.
#pragma once

#include "course/workbook.hpp"

namespace fftbook {

class Sandbox;

struct Subject {
  std::string kind;  ///< "student", "solution" or "file". A benchmark may also be of the "library".
  Path file;
  const Sandbox* sandbox = nullptr;  ///< For code that is not trusted.

  /// "your code", "the solution", "the library", or the file's path.
  [[nodiscard]] std::string label() const {
    if (kind == "file") return shown(file);
    return kind == "student" ? "your code" : "the " + kind;
  }
};

inline Subject student_of(const Chapter& chapter) { return {"student", chapter.exercise()}; }

/// @throws Error if the workbook holds no solution to the chapter.
inline Subject solution_of(const Chapter& chapter) { return {"solution", chapter.existing_solution()}; }

}  // namespace fftbook
