#include "teach/exports/gradebook.hpp"

#include <fmt/format.h>

#include "support/files.hpp"
#include "teach/marks/verdicts.hpp"

namespace fftbook::teach {
namespace {

/// A spreadsheet would run a cell that starts like a formula, so that gets the apostrophe that marks text.
std::string csv_text(std::string text) {
  if (!text.empty() && contains("=+-@\t\r", text.substr(0, 1))) text.insert(0, "'");
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
  return "\"" + replace_all(text, "\"", "\"\"") + "\"";
}

Strings notes_for_instructor(const Chapter& chapter, const Submission& submission, const std::string& status) {
  Strings notes;
  if (status == "unavailable")
    notes.push_back(fmt::format("Chapter {} has no mark, since it could not be run here.", chapter.number));
  if (status == "not_graded") notes.push_back(fmt::format("Chapter {} has not been graded.", chapter.number));
  if (submission.files.contains(&chapter) &&
      split_lines(submission.files.at(&chapter).source) == split_lines(read_file(chapter.solution()))) {
    notes.push_back(fmt::format("Chapter {} is a copy of the solution.", chapter.number));
  }
  return notes;
}

}  // namespace

Json chapter_grade(const Scheme& scheme, const Chapter& chapter, const std::optional<Submission>& submission,
                   const std::optional<Json>& verdict) {
  const bool has_file = submission && submission->files.contains(&chapter);
  Json grade = {{"title", chapter.heading()},
                {"file", has_file ? Json(submission->files.at(&chapter).path) : Json()},
                {"status", has_file ? "not_graded" : "missing"},
                {"max", scheme.worth(chapter)},
                {"notes", submission ? submission->remarks.at(&chapter) : Strings{"Nothing was handed in."}},
                {"steps", Json::array()},
                {"diagnoses", Json::array()},
                {"panels", Json::array()}};
  double earned = 0;
  if (verdict) {
    for (const char* field : {"status", "steps", "diagnoses", "panels", "warnings", "seed"})
      grade[field] = verdict->at(field);
    for (Json& step : grade["steps"]) {
      step["max"] = scheme.worth(chapter, step.at("name"));
      step["points"] = is_earned(step) ? step["max"].get<double>() : 0;
      earned += step["points"].get<double>();
      if (step.at("status") == "unavailable") step["points"] = nullptr;
    }
    if (!is_settled(*verdict)) grade["status"] = "unavailable";
  }
  grade["points"] = grade["status"] == "unavailable" || grade["status"] == "not_graded" ? Json() : Json(earned);
  return grade;
}

Json student_grade(const Scheme& scheme, const Student& student, const Json& chapter_grades) {
  double total = 0;
  bool is_whole = true;
  Strings flags = student.notes;
  for (const Chapter* chapter : scheme.graded) {
    const Json& grade = chapter_grades.at(chapter->number);
    is_whole = is_whole && !grade.at("points").is_null();
    if (is_whole) total += grade.at("points").get<double>();
    if (!student.submission) continue;
    for (const std::string& note : notes_for_instructor(*chapter, *student.submission, grade.at("status")))
      flags.push_back(note);
  }
  return {{"student", student.id},
          {"name", student.name},
          {"absent", !student.submission},
          {"submission", student.submission ? Json(student.submission->origin) : Json()},
          {"feedback", "feedback/" + student.slug() + ".html"},
          {"notes", student.submission ? student.submission->notes : Strings()},
          {"flags", flags},
          {"chapters", chapter_grades},
          {"total", is_whole ? Json(total) : Json()},
          {"max", scheme.worth()}};
}

std::string format_mark(const Json& points) { return points.is_null() ? "" : format_points(points); }

std::string grades_csv(const Scheme& scheme, const Json& students) {
  std::string csv = "student";
  for (const Chapter* chapter : scheme.graded) csv += "," + chapter->number;
  csv += ",total,max\n";
  for (const Json& student : students) {
    csv += csv_text(student.at("student"));
    for (const Json& grade : student.at("chapters")) csv += "," + format_mark(grade.at("points"));
    csv += fmt::format(",{},{}\n", format_mark(student.at("total")), format_points(student.at("max")));
  }
  return csv;
}

}  // namespace fftbook::teach
