/// @file
/// Gives a chapter's program, in a sandbox, the files that its arguments name and no others.
#pragma once

#include <vector>

#include "check/sandbox/sandbox.hpp"

namespace fftbook {

class ProgramFiles {
 public:
  /// `scratch` is an empty folder that outlasts the run.
  ProgramFiles(const Strings& arguments, const Path& scratch);

  /// Inputs can be read, and folders for results can be written. The folder of a single result is only a stand-in,
  /// since to replace a file there is to have the run of all that lies beside it.
  [[nodiscard]] const Access& access() const { return access_; }

  /// Copies those single results to where they were asked for.
  void deliver() const;

 private:
  void add_output(const Path& path);
  [[nodiscard]] Path stand_in_for(const Path& path) const { return scratch_ / path.relative_path(); }

  Path scratch_;
  Access access_;
  std::vector<Path> results_;
  std::vector<Path> new_folders_;
};

}  // namespace fftbook
