/// @file
/// Chapter 14's measurements, in `float` or `double`.
#pragma once

#include "given/plan.hpp"
#include "report/report.hpp"

namespace fftbook::ch14 {

/// Adds the chapter's ideas one at a time, at each of `lengths`, which are powers of two from 256 up.
template <typename Real>
void measure_gains(Report& report, const Lengths& lengths, SavedPlans* saved, std::size_t seed);

/// Shows the factorisation that the planner chooses for each of `lengths`, and races it against FFTW.
template <typename Real>
void measure_plans(Report& report, const Lengths& lengths, SavedPlans* saved, std::size_t seed);

}  // namespace fftbook::ch14
