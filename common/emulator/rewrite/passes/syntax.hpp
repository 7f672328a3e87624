/// @file
/// Turns the parts of CUDA that are not C++ into calls of include/emulated/launch.hpp.
#pragma once

#include "emulator/rewrite/edits.hpp"

namespace fftbook::rewrite {

/// Code that makes no sense is left for the compiler to complain about. `serial` numbers the names that this invents.
void rewrite_syntax(const Program& program, Edits& edits, int& serial);

}  // namespace fftbook::rewrite
