/// @file
/// What is graded, and what each step is worth.
#pragma once

#include <map>
#include <vector>

#include "course/workbook.hpp"

namespace fftbook::teach {

class Scheme {
 public:
  /// `list` is as in "01-04,07". `points` is empty, or as in "04.fft=5,04.accuracy=0.5".
  /// @throws Error for a chapter, a step or a number that makes no sense.
  Scheme(const std::string& list, const std::string& points);

  std::vector<const Chapter*> graded;

  [[nodiscard]] double worth(const Chapter& chapter, const std::string& step) const;
  [[nodiscard]] double worth(const Chapter& chapter) const;
  [[nodiscard]] double worth() const;

 private:
  std::map<const Step*, double> overrides_;
};

/// "7" or "7.5".
std::string format_points(double points);

}  // namespace fftbook::teach
