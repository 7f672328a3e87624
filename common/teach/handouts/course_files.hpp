/// @file
/// What goes into a copy of the workbook. It is an allow-list, so that no stray file carries an answer along.
#pragma once

#include <sys/stat.h>

#include <map>
#include <vector>

#include "course/workbook.hpp"

namespace fftbook::teach {

/// Contents, by path from the top folder.
using Files = std::map<std::string, std::string>;

/// The files that are the course's, one on each line. Any other is the instructor's own, unless it is part of a chapter
/// that they have added.
inline constexpr const char* manifest_name = "common/teach/manifest.txt";

/// The chapters in the manifest, and the added ones that docs/course.md links to. Any other is a draft.
std::vector<const Chapter*> course_chapters();

/// A workbook with the chapters in `course`. Every exercise is a fresh starter, and only the chapters in `released`
/// have their solutions. The workbook's own tests are full of answers, so they come only when all are released.
/// `left_out` gets the files that look like the course's, but are not in the manifest.
Files course_files(const std::vector<const Chapter*>& course, const std::vector<const Chapter*>& released,
                   Strings* left_out = nullptr);

/// Whether the file, named from the root, serves only the workbook's tests of itself, and no student's command.
bool tests_the_workbook(const Path& name);

/// Whether it is another right answer, a list of planted mistakes, or a figure's program, which has answers in it.
bool gives_answers_away(const std::string& name);

/// Makes the folders that lead to `path`, and marks a script as executable.
void place_file(const Path& path, const std::string& contents);

/// For as long as this lasts, new files and folders are for their owner alone.
class PrivateFiles {
 public:
  PrivateFiles() = default;
  ~PrivateFiles() { umask(before_); }
  PrivateFiles(const PrivateFiles&) = delete;
  PrivateFiles& operator=(const PrivateFiles&) = delete;

 private:
  mode_t before_ = umask(S_IRWXG | S_IRWXO);
};

}  // namespace fftbook::teach
