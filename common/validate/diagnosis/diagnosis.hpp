/// @file
/// A recognised mistake.
#pragma once

#include <string>

namespace fftbook {

struct Diagnosis {
  std::string id;  ///< One of those that docs/diagnoses.md lists, or empty for a remark that names no cause.
  std::string message;
  std::string file;  ///< Empty when no one line is to blame.
  int line = 0;
};

}  // namespace fftbook
