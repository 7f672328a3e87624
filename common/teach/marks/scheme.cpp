#include "teach/marks/scheme.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "core/error.hpp"

namespace fftbook::teach {

void SchemeFlags::add_flags(Options& options) {
  options.text("--chapters", chapter_list, "LIST", "Those to grade, such as 01-04,07");
  options.text("--points", points, "LIST", "Other points for some steps, such as 04.fft=5,04.accuracy=0");
  options.text("--extra-tests", extra_tests, "DIR",
               "Your own tests, in files whose names begin with a chapter's number");
  options.seed(seed);
}

Scheme::Scheme(const std::string& list, const std::string& points) {
  if (list.empty()) throw Error("say which chapters to grade, as in --chapters 01-04,07");
  graded = find_chapters(list);
  for (const std::string& item : points.empty() ? Strings() : split(points, ',')) {
    static const std::regex form(R"(\s*([^.=]+)\.([^.=\s]+)\s*=\s*\+?((\d+\.?\d*|\.\d+)([eE][-+]?\d\d?)?)\s*)");
    std::smatch parts;
    if (!std::regex_match(item, parts, form))
      throw Error(fmt::format("--points takes items such as 04.fft=5, and \"{}\" is not one", item));
    const Chapter& chapter = find_chapter(parts[1]);
    if (std::ranges::count(graded, &chapter) == 0)
      throw Error(fmt::format("--points names chapter {}, which is not in --chapters", chapter.number));
    overrides_[&chapter.step(parts[2])] = std::stod(parts[3]);
  }
}

double Scheme::worth(const Chapter& chapter, const std::string& step) const {
  const Step* rules = &chapter.step(step);
  return overrides_.contains(rules) ? overrides_.at(rules) : rules->points;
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

std::string format_points(const Json& points) { return points.is_null() ? "" : fmt::format("{:.10g}", double(points)); }

}  // namespace fftbook::teach
