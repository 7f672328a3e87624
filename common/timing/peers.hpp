/// @file
/// What GPU code is timed against. The timers overwrite the batch's output.
#pragma once

#include "core/lengths.hpp"
#include "reference/transfer.hpp"
#include "timing/timer.hpp"

namespace fftbook {

/// cuFFT's forward transform of `data`. The plan is made now, and is not timed.
template <typename Point>
Timer cufft_timer(const BatchOf<Point>& data);

/// A copy from the input to the output, which is the least that any transform must do.
template <typename Point>
Timer copy_timer(const BatchOf<Point>& data);

/// `data.error()`, as far as 2¹⁸ points. Long-double FFTW takes minutes over the longest lengths, so beyond that it is
/// the error of the last transform against cuFFT in double, and includes cuFFT's own. In several dimensions, `axes` has
/// their lengths.
template <typename Point>
double quick_error(const BatchOf<Point>& data, const Lengths& axes = {});

}  // namespace fftbook
