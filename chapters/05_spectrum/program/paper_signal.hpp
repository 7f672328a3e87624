/// @file
/// The test signal of Andziulienė and others (2012): sin(100πt) + sin(220πt), with a random number added to each
/// sample.
#pragma once

#include <cstddef>
#include <optional>

#include "io/recording.hpp"
#include "report/report.hpp"

namespace fftbook::ch05 {

/// 1.5 s of it, with noise that is uniform between −2 and 2. The rate is 1000 Hz unless another is given.
Recording paper_signal(std::size_t seed, std::optional<double> rate = {});

/// Stops the program unless the chapter's functions give that signal's spectrum, and find 50 and 110 Hz in it.
void validate_on_paper_signal(Report& report, std::size_t seed);

}  // namespace fftbook::ch05
