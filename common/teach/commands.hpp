/// @file
/// The instructors' commands. Each adds its flags to `options`, parses `arguments`, and returns the exit status.
#pragma once

#include "report/options.hpp"

namespace fftbook::teach {

int init_command(Options& options, const Strings& arguments);
int grade_command(Options& options, const Strings& arguments);
int gradescope_command(Options& options, const Strings& arguments);

/// How long Gradescope lets an autograder run, unless the assignment says otherwise.
inline constexpr double default_timeout_minutes = 10;

/// What the scripts in a Gradescope zip call.
int autograde_command(Options& options, const Strings& arguments);

}  // namespace fftbook::teach
