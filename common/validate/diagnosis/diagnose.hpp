/// @file
/// From a failed case to its likely cause.
#pragma once

#include <vector>

#include "validate/evidence.hpp"

namespace fftbook {

/// The known mistakes that together explain `evidence`, found by probing its transform where it has one. Empty when
/// none does: a wrong diagnosis is worse than none. One with no id is a remark on what was seen, and names no cause.
std::vector<Diagnosis> diagnose(const Evidence& evidence);

/// The same, for code that the emulator has already caught in a fault. It is not run again, and only a misreading of
/// the layout is looked for, since that can be the fault's cause where anything else would be its effect.
std::vector<Diagnosis> diagnose_after_fault(const Evidence& evidence);

}  // namespace fftbook
