/// @file
/// Runs a chapter's benchmark and reads its messages: times on a CPU or a GPU, counts in the emulator.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "check/compile/build.hpp"
#include "check/verdict.hpp"
#include "timing/range.hpp"
#include "validate/protocol/messages.hpp"

namespace fftbook {

struct Timing : message::Timing {
  Range speedup;  ///< The peer's time ÷ the subject's, over the rounds of their race.
};

/// One of the emulator's counts, or another that a benchmark makes.
struct Tally {
  std::string name;
  double value = 0;
};

struct Measurement {
  Status status = Status::passed;
  std::string message;  ///< Why it stopped short.
  std::vector<Timing> timings;
  std::string counted;  ///< A title for the tallies.
  std::vector<Tally> tallies;
  Strings notes;
  std::string work_unit;               ///< What `work` counts.
  std::map<std::size_t, double> work;  ///< For each length, in the first case that has it.
};

/// `scope` is "full", "quick" or "ladder", and `task` is "race", "turn", "count" or "score": see timing/bench.hpp.
Measurement measure(const Build& bench, const std::string& scope, const std::string& task = "race");

/// Builds the benchmark, and races it against its peer.
Measurement measure(const Chapter& chapter, const Subject& subject, Backend backend, const std::string& scope);

/// The same for the library, on that chapter's kind of work.
/// @throws Error if the workbook has no library, or the library has no such benchmark.
Measurement measure_library(const Chapter& chapter, const std::string& scope);

/// The `work` of a CPU chapter, in the basic blocks that the subject's own file runs.
Measurement count_blocks(const Chapter& chapter, const Subject& subject);

/// The p for which the counted work grows like Nᵖ. Times would not do, since caches and other programs bend them.
std::optional<double> fitted_growth(const Measurement& measurement);

/// Two significant figures, which is as many as a ratio of times has: "1.9", "0.066", "2100".
std::string format_roughly(double ratio);

/// "0.95 to 1.04×", or "timed once".
std::string format_range(const Range& ratio);

/// The name of a timing's case, and its precision if `measurement` has both.
std::string case_title(const Measurement& measurement, const Timing& timing);

/// "FFTW" for "fftw", and so on.
std::string peer_title(const std::string& peer);

}  // namespace fftbook
