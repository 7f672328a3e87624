/// @file
/// What is installed and built. With FFTBOOK_PREBUILT set, nothing here changes either.
#pragma once

#include "support/text.hpp"

namespace fftbook {

/// What CMake recorded under `key`, such as "compiler", when it last looked. Empty if nothing.
std::string configured(const std::string& key);

/// The Debian packages that would supply those of the libraries and programs that are missing.
/// common/cmake/Dependencies.cmake has their names.
Strings missing_packages(const Strings& names);

/// Installs them, if that is allowed. Returns whether they are all there now.
bool try_to_provide(const Strings& names);

/// The same, for things that the command cannot go on without.
/// @throws Error if one is still missing.
void provide(const Strings& names);

/// Has CMake look again for libraries, programs and the CUDA toolkit.
void reconfigure();

/// Builds CMake targets.
/// @throws Error that says whose fault it is, if they do not build.
void build_targets(const Strings& targets);

}  // namespace fftbook
