/// @file
/// The list of the lessons' figures.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/output/svg.hpp"

namespace fftbook::figures {

using namespace svg;

/// Define one of these at namespace scope to add a figure. `draw` returns the SVG of chapters/CHAPTER/figures/NAME.svg.
/// The book keeps all pictures in one folder, so start each name with the chapter's number.
struct Figure {
  Figure(const std::string& chapter, const std::string& name, const std::function<std::string()>& draw);
};

}  // namespace fftbook::figures
