/// @file
/// What each of the library's ideas gains.
#pragma once

#include "timing/bench.hpp"

namespace fftbook {

/// Races each idea against the same work without it, in float, and notes the ratios. Chapter 14's lesson has a table of
/// them.
void note_gains(const Bench& bench);

}  // namespace fftbook
