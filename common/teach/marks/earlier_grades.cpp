#include "teach/marks/earlier_grades.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.hpp"
#include "teach/exports/gradebook.hpp"
#include "teach/marks/verdicts.hpp"

namespace fftbook::teach {
namespace {

const Candidate* file_of(const Student& student, const std::string& number) {
  if (!student.submission) return nullptr;
  for (const auto& [chapter, file] : student.submission->files) {
    if (chapter->number == number) return &file;
  }
  return nullptr;
}

/// Whether the roster did not fit the submission, which the instructor was then told to rename.
bool was_unmatched(const Json& earlier) {
  const std::string flags = earlier.at("flags").dump();
  return contains(flags, "nobody on the roster") || contains(flags, "Rename it");
}

/// Whose work on the chapter stands where that of `earlier` did. A roster changes the id of a submission, and so does
/// renaming one that the roster did not fit.
const Student* owner_now(const Json& earlier, const std::string& number, const Json& print, const ClassList& list) {
  const Student* renamed = nullptr;
  for (const Student& student : list.students) {
    const Candidate* file = file_of(student, number);
    if (file == nullptr) continue;
    if (earlier.at("student") == student.id) return &student;
    if (print == file->print && (was_unmatched(earlier) || earlier.at("submission") == student.submission->origin))
      renamed = &student;
  }
  return renamed;
}

std::string first_few(Strings items) {
  constexpr std::size_t most = 5;
  if (items.size() <= most) return join(items, ", ");
  const std::size_t rest = items.size() - most;
  items.resize(most);
  return fmt::format("{} and {} more", join(items, ", "), rest);
}

}  // namespace

EarlierGrades::EarlierGrades(const Marks& marks, const ClassList& list) : out_(shown(marks.folder())) {
  const Json grades = marks.last_grades();
  is_unreadable_ = grades.is_null() && marks.has_published();
  if (grades.is_null()) return;
  numbers_ = grades.at("chapters").get<Strings>();
  for (const Json& student : grades.at("students")) {
    const auto is_same = [&](const Student& now) {
      return now.submission && (student.at("student") == now.id || student.at("submission") == now.submission->origin);
    };
    if (!student.at("absent") && !was_unmatched(student) && std::ranges::none_of(list.students, is_same))
      gone_.push_back(student.at("student"));
    for (const auto& [number, grade] : student.at("chapters").items()) {
      if (grade.at("file").is_null()) continue;
      Entry entry{student.at("student"), number, grade};
      const Json print = marks.stored(entry.id, number)["source"];
      entry.owner = owner_now(student, number, print, list);
      entry.is_same_file = entry.owner != nullptr && (print.is_null() || print == file_of(*entry.owner, number)->print);
      entries_.push_back(entry);
    }
  }
}

void EarlierGrades::require_same_class(const Scheme& scheme, const GradeSettings& settings) const {
  const auto refuse = [&](const std::string& cause, const std::string& remedy) {
    throw Error(
        fmt::format("{} {}. Nothing was changed.\n{} To replace those grades on purpose, add --replace, which "
                    "keeps a copy of them.",
                    out_, cause, remedy));
  };
  if (is_unreadable_)
    refuse("has grades whose grades.json cannot be read, so their settings are not known", "Put that file back.");

  Strings dropped = numbers_;
  for (const Chapter* chapter : scheme.graded) std::erase(dropped, chapter->number);
  if (!dropped.empty()) {
    refuse("has grades for chapters that --chapters leaves out: " + join(dropped, ", "),
           "Name those chapters too, or give another --out.");
  }
  Strings lost;
  Strings altered;
  for (const Entry& entry : entries_) {
    if (entry.grade.at("points").is_null() || entry.is_same_file) continue;
    (entry.owner == nullptr ? lost : altered).push_back(fmt::format("chapter {} of {}", entry.number, entry.id));
  }
  if (!lost.empty()) {
    refuse(fmt::format("has marks for work that is not in {}: {}", settings.submissions, first_few(lost)),
           "Put that work back, or give another --out for another section or assignment.");
  }
  if (!gone_.empty()) {
    refuse(fmt::format("has grades for students who are not in {}: {}", settings.submissions, first_few(gone_)),
           "Put their work back, or give another --out for another section.");
  }
  const std::string& before = settings.earlier_submissions;
  const bool is_elsewhere =
      !before.empty() && !(is_within(before, settings.submissions) && is_within(settings.submissions, before));
  if (is_elsewhere && !altered.empty()) {
    refuse(fmt::format("has marks for the work in {}, and {} has other files for {}", shown(before),
                       settings.submissions, first_few(altered)),
           "Give another --out for another section or assignment.");
  }
}

const Json& EarlierGrades::new_grade(const Entry& entry, const Json& students) {
  const auto is_owner = [&](const Json& student) { return student.at("student") == entry.owner->id; };
  return std::find_if(students.begin(), students.end(), is_owner)->at("chapters").at(entry.number);
}

void EarlierGrades::require_same_failures(const Json& students) const {
  Strings risen;
  for (const Entry& entry : entries_) {
    if (!entry.is_same_file) continue;
    for (const Json& step : entry.grade.at("steps")) {
      const bool had_failed = contains("failed crashed timed_out", step.at("status").get<std::string>()) &&
                              !tells_of_machine_fault(step.at("message"));
      for (const Json& now : new_grade(entry, students).at("steps")) {
        if (had_failed && now.at("name") == step.at("name") && is_earned(now))
          risen.push_back(fmt::format("{}.{} of {}", entry.number, step.at("name").get<std::string>(), entry.id));
      }
    }
  }
  if (risen.empty()) return;
  throw Error(fmt::format(
      "these steps pass now, and had failed with the same files: {}. The grades in {} may have been made with private "
      "tests, which they do not record, so they were not changed.\nGive --extra-tests DIR once more, or --extra-tests "
      "none. It is kept from then on.",
      first_few(risen), out_));
}

Strings EarlierGrades::changes(const Json& students) const {
  Strings lines;
  for (const Entry& entry : entries_) {
    const Json& before = entry.grade.at("points");
    if (before.is_null()) continue;
    const std::string lead = fmt::format("{}, chapter {}: {} →", entry.id, entry.number, format_mark(before));
    if (entry.owner == nullptr) {
      lines.push_back(lead + " not in these grades");
      continue;
    }
    const Json& now = new_grade(entry, students).at("points");
    if (now == before && entry.owner->id == entry.id) continue;
    lines.push_back(fmt::format("{} {}{}{}", lead, now.is_null() ? "no mark" : format_mark(now),
                                entry.owner->id == entry.id ? "" : ", as " + entry.owner->id,
                                entry.is_same_file ? "" : ", for another file"));
  }
  return lines;
}

}  // namespace fftbook::teach
