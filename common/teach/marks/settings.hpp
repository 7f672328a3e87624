/// @file
/// All that `grade` is told that bears on the marks. The output folder keeps it, and a flag changes it.
#pragma once

#include "report/options.hpp"
#include "teach/marks/marks.hpp"

namespace fftbook::teach {

struct GradeSettings {
  std::string submissions;
  std::string chapter_list;
  std::string points;
  std::string roster;
  std::string extra_tests;
  std::string backend = "emulator";
  std::size_t seed = 0;

  /// Where the submissions were on the run before. Empty if that is not known.
  std::string earlier_submissions;
  /// The earlier grades do not say whether private tests had a part in them, and no flag has said so since.
  bool may_lack_extra_tests = false;

  /// Adds the flags that set these.
  explicit GradeSettings(Options& options);

  /// Takes each setting that `arguments` do not name from the run before. The value "none" clears one.
  /// @throws Error if that run had a setting that cannot be had again.
  void complete(const Strings& arguments, const Marks& marks);

  /// All but the seed, which is kept by itself.
  void remember(Marks& marks) const;

  /// As the flags that would give them.
  [[nodiscard]] std::string as_flags() const;
};

}  // namespace fftbook::teach
