/// @file
/// The grades that an output folder holds already, which a new run must not lose, or change silently.
#pragma once

#include "teach/marks/settings.hpp"

namespace fftbook::teach {

class EarlierGrades {
 public:
  /// Make this before any file is graded, while `marks` still says which files the grades were for.
  EarlierGrades(const Marks& marks, const ClassList& list);

  /// @throws Error if the run is for other chapters or other students, or lacks a file that has a mark.
  void require_same_class(const Scheme& scheme, const ClassList& list, const GradeSettings& settings) const;

  /// `students` are the new entries of grades.json.
  /// @throws Error if a file that has not changed now passes a step that it had failed, as it would if the earlier run
  /// had had private tests.
  void require_same_failures(const Json& students) const;

  /// The last complete verdict on the student's present file, whichever version reached it. Null if there is none.
  [[nodiscard]] Json verdict_on(const Student& student, const Chapter& chapter) const;

  /// A line for each earlier mark that `students` do not have.
  [[nodiscard]] Strings changes(const Json& students) const;

 private:
  /// The grade of one file.
  struct Entry {
    std::string id;
    std::string number;
    Json grade;
    const Student* owner = nullptr;  ///< Who has a file in its place now, if anyone.
    bool is_same_file = false;
  };

  const Marks& marks_;
  Json grades_;
  std::vector<Entry> entries_;
};

}  // namespace fftbook::teach
