/// @file
/// Adds the checks on local arrays that the compiler's bounds sanitizer lacks. emulated/local_arrays.hpp has their
/// forms.
#pragma once

#include "emulator/rewrite/parse/tokens.hpp"

namespace fftbook::rewrite {

/// In each function for the device, moves the arrays that it declares between fences, and checks its subscripts.
/// Anything whose meaning that might change is left as it is. `text` has the output for each token.
void check_local_arrays(const Tokens& tokens, std::vector<std::string>& text, int& serial);

}  // namespace fftbook::rewrite
