/// @file
/// One student's exercise files, picked out of whatever they handed in.
#pragma once

#include <cstdint>

#include "course/workbook.hpp"

namespace fftbook::teach {

struct Candidate {
  std::string origin;         ///< The name of the folder or archive that was handed in.
  std::string path;           ///< Within the submission. An archive counts as a folder.
  std::string source;         ///< In UTF-8, however it was saved.
  std::string hash;           ///< The fingerprint of its bytes.
  std::int64_t modified = 0;  ///< In seconds since 1970.
  std::uint64_t upload = 0;   ///< Canvas's number for the upload that it came in, or 0.
  bool is_older = false;      ///< As is_from_older_workbook() says. It is set once the file is chosen.
};

struct SubmittedFiles {
  std::vector<Candidate> sources;
  std::map<std::string, std::string> version_files;  ///< The start of each file that shows a version, by origin/path.
  Strings notes;                                     ///< What could not be read, and why.
};

/// A name from a disk, an archive or a roster, as one line of UTF-8 with plain spaces, dashes and apostrophes.
std::string plain_name(const std::string& bytes);

/// Whether the name ends in .zip, .tar.gz or the like.
bool is_archive(const std::string& name);

/// Adds what is in `path`: a folder, an archive or one file. Symbolic links inside it are not followed.
void read_files(SubmittedFiles& found, const std::string& origin, const Path& path);

struct Submission {
  std::string origin;  ///< The name of its folder or zip. Empty if nothing was handed in.
  std::map<const Chapter*, Candidate> files;
  std::map<const Chapter*, Strings> remarks;  ///< How each file was chosen, or why there is none.
  Strings notes;                              ///< On the submission as a whole.

  /// Null if there is none for that chapter.
  [[nodiscard]] const Candidate* file(const Chapter& chapter) const {
    return files.contains(&chapter) ? &files.at(&chapter) : nullptr;
  }
};

/// All that one student handed in, by origin. Each is a folder, an archive, or the loose files that Canvas gives.
using Uploads = std::map<std::string, std::vector<Path>>;

/// The latest work on each chapter.
Submission read_submission(const Uploads& uploads, const std::vector<const Chapter*>& graded);

/// Whether `file` was written for an older version of the workbook, and has not been upgraded since.
bool is_from_older_workbook(const Candidate& file, const Chapter& chapter, const SubmittedFiles& found);

}  // namespace fftbook::teach
