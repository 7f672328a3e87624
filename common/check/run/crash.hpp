/// @file
/// Explains a test process that ended before its tests did.
#pragma once

#include <string>

#include "check/verdict.hpp"
#include "support/process.hpp"

namespace fftbook {

/// Sets the status, the message and any diagnosis of `step`. `call` says what was running: "fft at N = 8".
/// A sanitizer's report is cut down to its cause and the line of `file`.
void explain_ending(StepVerdict& step, const Outcome& outcome, const Limits& limits, const std::string& call,
                    const Path& file);

/// A step that has failed is probed at other sizes. If that crashes it, and the crash has an id, this adds it.
void explain_late_crash(StepVerdict& step, const Outcome& outcome, const Path& file);

/// What a process wrote to standard error before any sanitizer's report.
std::string without_report(const std::string& standard_error);

/// Turns a crash that was the fault of the machine into `unavailable`.
void excuse_crash(StepVerdict& step, const Outcome& outcome);

}  // namespace fftbook
