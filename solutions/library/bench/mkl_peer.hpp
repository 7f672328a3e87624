/// @file
/// oneMKL as a peer, where it is installed.
#pragma once

#include <optional>

#include "reference/signal.hpp"
#include "timing/timer.hpp"

namespace fftbook {

/// oneMKL's own words for its version, if the library can be loaded: the file that the variable FFTBOOK_MKL names, or
/// else the one that CMake found, or else `libmkl_rt.so.2`.
/// @throws Error if the variable names a file that is not oneMKL.
std::optional<std::string> mkl_version();

/// Forward transforms of length `n`, out of place and on one thread, of all that lie end to end in `input`.
/// @throws Error if their result is wrong.
template <typename Real>
Timer mkl_timer(const Signal& input, std::size_t n);

}  // namespace fftbook
