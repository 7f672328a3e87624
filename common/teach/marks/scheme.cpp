#include "teach/marks/scheme.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "core/error.hpp"

namespace fftbook::teach {

Scheme::Scheme(const std::string& list, const std::string& points) {
  if (list.empty()) throw Error("say which chapters to grade, as in --chapters 01-04,07");
  graded = find_chapters(list);
  for (const std::string& item : points.empty() ? Strings() : split(points, ',')) {
    const Strings sides = split(item, '=');
    const Strings names = split(trim(sides.front()), '.');
    char* end = nullptr;
    const std::string number = trim(sides.back());
    const double value = std::strtod(number.c_str(), &end);
    if (sides.size() != 2 || names.size() != 2 || number.empty() || *end != '\0' || !std::isfinite(value) ||
        value < 0) {
      throw Error(fmt::format("--points takes items such as 04.fft=5, and \"{}\" is not one", item));
    }
    const Chapter& chapter = find_chapter(names[0]);
    if (std::ranges::count(graded, &chapter) == 0) {
      throw Error(fmt::format("--points names chapter {}, which is not in --chapters", chapter.number));
    }
    overrides_[&chapter.step(names[1])] = value;
  }
}

double Scheme::worth(const Chapter& chapter, const std::string& step) const {
  const auto found = overrides_.find(&chapter.step(step));
  return found != overrides_.end() ? found->second : chapter.step(step).points;
}

double Scheme::worth(const Chapter& chapter) const {
  double sum = 0;
  for (const Step& step : chapter.steps) sum += worth(chapter, step.name);
  return sum;
}

double Scheme::worth() const {
  double sum = 0;
  for (const Chapter* chapter : graded) sum += worth(*chapter);
  return sum;
}

std::string format_points(double points) { return fmt::format("{:.10g}", points); }

}  // namespace fftbook::teach
