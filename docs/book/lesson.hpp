/// @file
/// What the book adds to the end of each lesson.
#pragma once

#include "markdown.hpp"

namespace fftbook::book {

bool is_lesson(const Path& page);

/// The chapter's hints, its solution's walk-through if this copy has one, and links to the lessons on either side.
/// @throws Error if the walk-through explains a step that the solution does not have.
std::string end_of_lesson(const Path& page);

}  // namespace fftbook::book
