/// @file
/// Refuses what the host compiler would take and nvcc would not. Where the tokens leave a doubt, nothing is refused.
///
/// tests/emulator/language.txt holds each rule against nvcc itself.
#pragma once

#include "emulator/rewrite/edits.hpp"

namespace fftbook::rewrite {

/// What must come before all the rewritten text.
std::string rules_preamble();

void apply_rules(const Program& program, Edits& edits);

}  // namespace fftbook::rewrite
