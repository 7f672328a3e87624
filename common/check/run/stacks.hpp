/// @file
/// Says where each MPI rank was when its step was stopped.
#pragma once

#include <map>

#include "check/verdict.hpp"

namespace fftbook {

/// A sanitizer's stack trace for each rank.
using Stacks = std::map<std::size_t, std::string>;

/// Adds a line to the step's message for each place in `file` that some ranks were at. If they had run out of time, and
/// all were waiting for MPI, it is a deadlock.
void explain_stacks(StepVerdict& step, const Stacks& stacks, const Path& file);

}  // namespace fftbook
