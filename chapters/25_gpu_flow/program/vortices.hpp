/// @file
/// The fluid at work: random eddies that merge into vortices.
#pragma once

#include <string>

#include "report/report.hpp"

namespace fftbook::ch25 {

struct Run {
  std::size_t n = 0;
  double time = 0;
  std::string folder;  ///< For the pictures, or empty.
};

/// Checks the fluid against Taylor and Green's exact solution, runs it, and shows how it changes.
void simulate(Report& report, const Run& run, std::size_t seed);

}  // namespace fftbook::ch25
