/// @file
/// Someone's code beside the solution: verdicts, errors, times and counts.
#pragma once

#include <string>
#include <vector>

#include "check/compare/measurement.hpp"
#include "check/judge.hpp"
#include "timing/turns.hpp"

namespace fftbook {

struct Side {
  Verdict verdict;
  Measurement times;
  Measurement counts;
  std::optional<double> growth;  ///< The p for which `work_unit` grow like Nᵖ.
  std::string work_unit;
};

struct Comparison {
  Side subject;
  std::optional<Side> solution;  ///< Where it is withheld, FFTW or cuFFT alone is the measure.
  Strings solution_values;  ///< For each step, the solution's output where the subject's first goes wrong. Empty to use
                            ///< FFTW's.
  std::optional<std::string> diff;
  std::optional<Match> match;  ///< If both sides were timed in full. Its cases are the rows of their `times`.
};

/// Checks, counts and, if `timed`, times one side.
Side examine(const Chapter& chapter, const Subject& subject, const CheckOptions& check, bool timed = true);

/// Both sides get the same random input.
Comparison compare(const Chapter& chapter, const Subject& subject, const CheckOptions& check, bool with_diff);

/// What the times show, taken together.
struct Conclusion {
  Speed speed = Speed::unknown;
  std::string message;
};
Conclusion conclusion_of(const Comparison& comparison);

/// A part of a comparison, ready to be set as text or as HTML.
struct Panel {
  std::string title;
  std::vector<Strings> rows;  ///< The first is the heading.
  Strings remarks;
};

/// The verdicts, then the times and the counts where there are any.
std::vector<Panel> panels_of(const Comparison& comparison);
std::string title_of(const Comparison& comparison);

std::string as_text(const Comparison& comparison);
std::string as_json(const Comparison& comparison);

std::string as_html(const Panel& panel);

/// One page that needs no other file.
std::string as_html(const Comparison& comparison);

}  // namespace fftbook
