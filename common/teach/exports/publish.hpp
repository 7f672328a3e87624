/// @file
/// What a run of `grade` leaves in its output folder, and says on the terminal. `students` are the entries of
/// grades.json, and `only` is the student of --only, or null.
#pragma once

#include "teach/marks/marks.hpp"
#include "teach/marks/scheme.hpp"

namespace fftbook::teach {

/// Writes the feedback, class.html, grades.json and grades.csv.
void publish_grades(Json students, const Scheme& scheme, std::size_t seed, Marks& marks);

/// Writes similarity/.
void export_own_lines(const ClassList& list, const Marks& marks);

/// A table of the totals, and the notes for the instructor.
std::string summary(const ClassList& list, const Json& students, const Student* only);

/// @throws Error that lists the files whose marks are empty. Those that --only passed over do not count.
void require_every_mark(const Json& students, const Student* only, const std::string& backend);

}  // namespace fftbook::teach
