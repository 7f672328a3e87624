/// @file
/// What grading does to a verdict, in the form that Marker::mark() gives and `.marks/` keeps.
#pragma once

#include <string>

#include "check/verdict.hpp"
#include "support/output/json.hpp"

namespace fftbook::teach {

/// Whether a step earns its points.
bool is_earned(const Json& step);

/// Whether every step was run, so that the verdict can be given a mark.
bool is_settled(const Json& verdict);

/// Whether a step's message says that the system killed the compiler or the tests, or that the disk was full.
bool tells_of_machine_fault(const std::string& message);

/// Whether the machine, and not a lack in the backend, is why the step has no verdict.
bool met_machine_fault(const StepVerdict& step);

/// Makes each step that tells of such a fault `unavailable`.
void excuse_machine_faults(Json& verdict);

/// Takes a pass away from the step `name`, which a private test ended with `status`, and from the steps that rest on
/// it. The words are fixed, since anything else from that run could hold the test's name, input or expected value.
void fail_privately(Json& verdict, const Chapter& chapter, const std::string& name, Status status);

/// Leaves out all that the code printed or threw.
void withhold_output(Json& verdict);

/// Leaves only the statuses.
void withhold_reasons(Json& verdict);

}  // namespace fftbook::teach
