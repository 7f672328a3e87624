/// @file
/// The class list, and whose a submission is.
#pragma once

#include "course/workbook.hpp"

namespace fftbook::teach {

struct Enrolment {
  std::string id;
  std::string name;
  Strings aliases;  ///< The id, and each other number, login or address that a submission may carry.
};

/// What the name of a submission's folder or file says, in Moodle's or Canvas's naming scheme or in none.
struct Label {
  std::string name;
  std::string number;  ///< The site's own number for the student, if it gave one.
  std::string upload;  ///< The same for all the files of one upload to Canvas.
  bool late = false;

  /// What the student is called where no roster says.
  [[nodiscard]] std::string id() const { return number.empty() ? name : name + "_" + number; }
};

Label read_label(const std::string& file_name);

/// Reads a table with a heading row, as a spreadsheet, Moodle or Canvas exports it.
/// @throws Error if it has no column of ids, or an id twice.
std::vector<Enrolment> read_roster(const Path& path);

/// The ids of those whom `label` fits best. More than one means that it is ambiguous.
Strings identify(const Label& label, const std::vector<Enrolment>& roster);

}  // namespace fftbook::teach
