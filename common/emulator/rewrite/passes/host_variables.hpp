/// @file
/// Finds the host's variables in device code. nvcc lets device code read the value of a constant, and nothing more.
#pragma once

#include "emulator/rewrite/parse/program.hpp"

namespace fftbook::rewrite {

/// Why device code cannot use the name at token `use`, or nothing if it can or may be another variable.
std::string misuse_of_host_variable(const Program& program, const Source& source, int use);

/// Whether a parameter or a local variable of the function round the token may have the token's name.
bool may_be_local(const Source& source, int token);

/// The first call from `first` up to `last` of a function such as `cos`, or -1. g++ works these out as it compiles,
/// and nvcc does not.
int find_maths_call(const Program& program, const Tokens& tokens, int first, int last);

}  // namespace fftbook::rewrite
