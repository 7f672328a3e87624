/// @file
/// One student's exercise files, picked out of whatever they handed in.
#pragma once

#include <map>

#include "teach/submissions/candidates.hpp"

namespace fftbook::teach {

struct Submission {
  std::string origin;  ///< The name of its folder or zip.
  std::map<const Chapter*, Candidate> files;
  std::map<const Chapter*, Strings> remarks;  ///< How each file was chosen, or why there is none.
  Strings notes;                              ///< On the submission as a whole.
};

/// Whether `file` is to be graded rather than `other`, which was handed in at another time.
bool is_later_work(const Candidate& file, const Candidate& other, const Chapter& chapter);

/// `parts` are the folders, archives and files that it consists of.
Submission read_submission(const std::string& origin, const std::vector<Path>& parts,
                           const std::vector<const Chapter*>& graded);

}  // namespace fftbook::teach
