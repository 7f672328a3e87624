/// @file
/// Shows and writes what a Study finds.
#pragma once

#include "io/audio/wav.hpp"
#include "program/settings.hpp"
#include "program/study.hpp"
#include "report/report.hpp"

namespace fftbook::ch22 {

void describe(Report& report, const Recording& recording, const Framing& framing, const Settings& settings);

/// How much nearer to its clean form the made-up sound comes. `wav`, if there is one, gets it before and after.
void clean_scene(Report& report, const Recording& recording, Study& study, WavWriter* wav);

void clean_recording(Study& study, WavWriter& wav);

}  // namespace fftbook::ch22
