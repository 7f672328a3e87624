/// @file
/// Tells a fault of the machine, such as a full disk or a low limit, from a fault of the code under test.
#pragma once

#include <string>

#include "support/process.hpp"

namespace fftbook {

/// What kept a compiler or a linker from its work, as a sentence. Empty if it failed over its input, or did not fail.
std::string fault_of_tool(const std::string& tool, const Outcome& outcome);

/// The same for code under test that crashed. Empty if the crash is the code's own.
std::string fault_of_run(const Outcome& outcome);

/// The message for a step that `fault` kept from running. It names any limit that is set too low.
std::string excuse(const std::string& fault);

}  // namespace fftbook
