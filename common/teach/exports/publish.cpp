#include "teach/exports/publish.hpp"

#include <fmt/format.h>

#include "core/error.hpp"
#include "support/output/table.hpp"
#include "support/output/terminal.hpp"
#include "teach/exports/gradebook.hpp"

namespace fftbook::teach {

void export_own_lines(const ClassList& list, const Marks& marks) {
  for (const Student& student : list.students) {
    if (!student.submission) continue;
    for (const auto& [chapter, file] : student.submission->files) {
      marks.write(Path("similarity") / chapter->number / student.slug() / chapter->exercise().filename(),
                  own_lines(*chapter, file.source));
    }
  }
}

void publish_grades(Json students, const Scheme& scheme, std::size_t seed, Marks& marks) {
  const auto publish = [&](const std::string& name, const std::string& contents) {
    if (const auto aside = marks.publish(name, contents))
      fmt::print("{} had been edited. That copy is now {}\n", name, shown(*aside));
  };
  for (Json& student : students) {
    publish(student.at("feedback"), feedback_page(student, seed));
    for (Json& grade : student.at("chapters")) grade.erase("panels");
  }
  Strings numbers;
  for (const Chapter* chapter : scheme.graded) numbers.push_back(chapter->number);
  publish("class.html", class_page(scheme, students));
  publish(
      "grades.json",
      dumped({{"schema", 1}, {"seed", seed}, {"chapters", numbers}, {"max", scheme.worth()}, {"students", students}}));
  publish("grades.csv", grades_csv(scheme, students));
}

std::string summary(const ClassList& list, const Json& students, const Student* only) {
  std::vector<Strings> rows{{"student", "total", "max"}};
  std::string notes;
  Strings absent;
  for (std::size_t i = 0; i < list.students.size(); ++i) {
    const Student& student = list.students[i];
    if (only != nullptr && &student != only) continue;
    rows.push_back({student.title(), format_mark(students[i].at("total")), format_points(students[i].at("max"))});
    if (!student.submission) absent.push_back(student.title());
    Strings all = students[i].at("notes");
    for (const Json& flag : students[i].at("flags")) all.push_back(flag);
    if (!all.empty()) notes += paragraph(student.id + ": " + join(all, " "));
  }
  if (!absent.empty()) notes += paragraph("Absent: " + join(absent, ", "));
  if (!list.strays.empty()) notes += paragraph("Not a folder or a zip, and so left out: " + join(list.strays, ", "));
  return "\n" + format_table(rows) + (notes.empty() ? "" : "\n" + notes);
}

void require_every_mark(const Json& students, const Student* only, const std::string& backend) {
  std::string gaps;
  bool may_need_card = false;
  for (const Json& student : students) {
    const std::string id = student.at("student");
    for (const auto& [number, grade] : student.at("chapters").items()) {
      const bool is_passed_over = only != nullptr && id != only->id && grade.at("status") == "not_graded";
      if (!grade.at("points").is_null() || is_passed_over) continue;
      std::string reason = "It was not graded.";
      for (const Json& step : grade.at("steps")) {
        if (step.at("status") == "unavailable") reason = split(step.at("message").get<std::string>(), '\n').front();
      }
      gaps += paragraph(fmt::format("{}, chapter {}: {}", id, number, printable(reason)));
      may_need_card = may_need_card || (find_chapter(number).needs_cuda && grade.at("status") == "unavailable");
    }
  }
  if (gaps.empty()) return;
  throw Error("these files could not be graded, so their marks are empty:\n" + gaps + "Run this again to retry them." +
              (may_need_card && backend != "gpu"
                   ? " For CUDA that the emulator cannot run, add --backend gpu on a machine with a card."
                   : ""));
}

}  // namespace fftbook::teach
