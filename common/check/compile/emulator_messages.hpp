/// @file
/// Reads what the host compiler says of a rewritten .cu file. Some of it is the rewriter's, and some is no mistake.
#pragma once

#include <string>

namespace fftbook {

struct EmulatorMessages {
  std::string unsupported;  ///< The place and the name of valid CUDA that the emulator lacks, if the file needs some.
  std::string doubt;        ///< The first reason why a pass in the emulator does not show that the file is right.
  std::string output;       ///< The compiler's other messages, with nvcc's rules put in plain words.
  bool has_new_error = false;  ///< One of the compiler's warnings is an error to nvcc, and now reads as one.
};

/// `code` is what the compiler was given.
EmulatorMessages read_emulator_messages(const std::string& output, const std::string& code);

}  // namespace fftbook
