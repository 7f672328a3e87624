/// @file
/// Which processor this is.
#pragma once

#include <string>

namespace fftbook {

/// What it calls itself, or "unknown processor".
std::string processor_name();

/// The name and the model's numbers. Virtual machines give one name to processors that are generations apart.
std::string processor_identity();

}  // namespace fftbook
