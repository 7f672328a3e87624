#include "teach/marks/settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.hpp"
#include "teach/marks/scheme.hpp"

namespace fftbook::teach {
namespace {

/// The --points that `grades` were worked out with. Null if they do not show it.
Json points_shown_by(const Json& grades) {
  Strings items;
  for (const std::string number : grades.at("chapters")) {
    const Chapter& chapter = find_chapter(number);
    Json fullest;
    for (const Json& student : grades.at("students")) {
      if (fullest.is_null() || fullest.at("steps").empty()) fullest = student.at("chapters").at(number);
    }
    if (fullest.at("steps").empty() && fullest.at("max") != Scheme(number, "").worth()) return {};
    for (const Json& step : fullest.at("steps")) {
      const std::string name = step.at("name");
      const double worth = step.at("max");
      if (worth != chapter.step(name).points) items.push_back(fmt::format("{}.{}={}", number, name, worth));
    }
  }
  return join(items, ",");
}

/// The settings behind grades that came with no record of them. One that was used but cannot be told is null.
Json settings_shown_by(const Json& grades, const Marks& marks) {
  Json settings = {{"chapters", join(grades.at("chapters"), ",")},
                   {"points", points_shown_by(grades)},
                   {"may_lack_extra_tests", true}};
  for (const Json& student : grades.at("students")) {
    const std::string id = student.at("student");
    const std::string origin = student.at("absent") ? "" : student.at("submission");
    const bool is_enrolled = !student.at("name").get<std::string>().empty() || id != read_label(origin).id();
    if (is_enrolled || contains(student.at("flags").dump(), "on the roster")) settings["roster"] = nullptr;
    for (const std::string number : grades.at("chapters")) {
      if (contains(marks.stored(id, number)["verdict"]["backends"].dump(), "gpu")) settings["backend"] = "gpu";
    }
  }
  return settings;
}

std::string full_path(const std::string& path) {
  return path.empty() ? "" : weakly_canonical(absolute(Path(path))).string();
}

}  // namespace

GradeSettings::GradeSettings(Options& options) {
  options.text("DIR", submissions, "", "The submissions: one folder or zip for each student");
  options.text("--chapters", chapter_list, "LIST", "Those to grade, such as 01-04,07");
  options.text("--points", points, "LIST", "Other points for some steps, such as 04.fft=5,04.accuracy=0");
  options.text("--roster", roster, "CSV", "The class list, with ids and names");
  options.text("--extra-tests", extra_tests, "DIR",
               "Your own tests, in files whose names begin with a chapter's number");
  options.choice("--backend", backend, {"emulator", "gpu"}, "With gpu, CUDA code runs on the card as well");
  options.seed(seed);
  options.footer("The folder in --out keeps these settings for later runs. The value none clears one.");
}

void GradeSettings::complete(const Strings& arguments, const Marks& marks) {
  const auto is_given = [&](const std::string& flag) {
    return std::ranges::any_of(arguments, [&](const std::string& each) { return split(each, '=').front() == flag; });
  };
  Json kept = marks.remembered("settings");
  const Json grades = marks.last_grades();
  if (!kept.is_object()) kept = grades.is_null() ? Json::object() : settings_shown_by(grades, marks);

  const auto take = [&](const std::string& flag, const char* key, std::string& value) {
    if (value == "none") value.clear();
    if (is_given(flag) || !kept.contains(key)) return;
    if (kept[key].is_null()) {
      throw Error(
          fmt::format("the grades in {0} were made with {1}, but do not record its value. Give it once more, or "
                      "give {1} none. It is kept from then on.",
                      shown(marks.folder()), flag));
    }
    value = kept[key];
  };
  // The output folder may have been moved, together with the files that it names.
  const auto follow = [&](const std::string& path) {
    if (path.empty() || !kept.contains("out")) return path;
    const Path moved = (marks.folder() / Path(path).lexically_relative(kept["out"].get<std::string>()));
    return exists(moved) ? full_path(moved) : path;
  };
  const auto take_path = [&](const std::string& flag, const char* key, std::string& path) {
    take(flag, key, path);
    if (is_given(flag) || path.empty()) return;
    path = shown(follow(path));
    if (exists(Path(path))) return;
    throw Error(
        fmt::format("the grades in {0} were made with {1} {2}, which is no longer there. Say where it is now, or "
                    "give {1} none.",
                    shown(marks.folder()), flag, path));
  };
  take("--chapters", "chapters", chapter_list);
  take("--points", "points", points);
  take("--backend", "backend", backend);
  take_path("--roster", "roster", roster);
  take_path("--extra-tests", "extra_tests", extra_tests);
  earlier_submissions = follow(kept.value("submissions", ""));
  may_lack_extra_tests = kept.value("may_lack_extra_tests", false) && !is_given("--extra-tests");

  Json kept_seed = marks.remembered("seed");
  if (kept_seed.is_null() && grades.contains("seed")) kept_seed = grades["seed"];
  if (!is_given("--seed") && kept_seed.is_number_unsigned()) seed = kept_seed;
}

void GradeSettings::remember(Marks& marks) const {
  marks.remember("settings", {{"out", marks.folder().string()},
                              {"submissions", full_path(submissions)},
                              {"chapters", chapter_list},
                              {"points", points},
                              {"roster", full_path(roster)},
                              {"extra_tests", full_path(extra_tests)},
                              {"backend", backend},
                              {"may_lack_extra_tests", may_lack_extra_tests}});
}

std::string GradeSettings::as_flags() const {
  const auto or_none = [](const std::string& value) { return value.empty() ? "none" : value; };
  return fmt::format("--chapters {} --points {} --extra-tests {} --roster {} --backend {}", chapter_list,
                     or_none(points), or_none(extra_tests), or_none(roster), backend);
}

}  // namespace fftbook::teach
