/// @file
/// Filters a picture through its spectrum.
#pragma once

#include "io/pictures/picture.hpp"
#include "report/report.hpp"

namespace fftbook::ch18 {

struct Filter {
  std::string kind = "notch";  ///< "low" blurs, "high" keeps the edges, and "notch" takes out the strongest stripes.
  double cutoff = 0.05;        ///< In cycles a pixel. A notch leaves what is slower than this alone.
};

struct Filtered {
  Picture picture;
  Picture spectrum;  ///< Of the original's brightness: the logarithm of each bin's size, with bin (0, 0) in the middle.
};

/// Rings, bars and a gradient, under stripes such as a bad cable leaves.
Picture test_card();

/// Checks the transform against FFTW, and reports any stripes that it takes out.
Filtered filter_picture(Report& report, const Picture& original, const Filter& filter, std::size_t threads);

}  // namespace fftbook::ch18
