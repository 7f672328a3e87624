/// @file
/// Turns verdicts into grades, and grades into the files that an instructor takes away.
#pragma once

#include <optional>

#include "support/output/json.hpp"
#include "teach/marks/scheme.hpp"
#include "teach/submissions/class_list.hpp"

namespace fftbook::teach {

/// One chapter's entry in grades.json. With no verdict, its status is "missing", or "not_graded" if there is a file.
/// The points of a file that was not graded, or of which any step is unavailable, are null.
Json chapter_grade(const Scheme& scheme, const Chapter& chapter, const std::optional<Submission>& submission,
                   const std::optional<Json>& verdict);

/// One student's entry, from those of the chapters.
Json student_grade(const Scheme& scheme, const Student& student, const Json& chapter_grades);

/// Null is the empty text, which cannot be taken for a zero.
std::string format_mark(const Json& points);

/// `students` is an array of those entries.
std::string grades_csv(const Scheme& scheme, const Json& students);

/// It shows no source of the solution's, and nothing of any other student.
std::string feedback_page(const Json& student, std::size_t seed);

std::string class_page(const Scheme& scheme, const Json& students);

/// The lines of `source` that are not the starter's, for a similarity checker.
std::string own_lines(const Chapter& chapter, const std::string& source);

}  // namespace fftbook::teach
