/// @file
/// Temporary folders that an interruption does not leave behind.
#pragma once

#include "support/paths.hpp"

namespace fftbook {

/// Has a file or a folder removed once this process has ended, even if it is killed. A small process waits to do so,
/// since no handler can catch SIGKILL, which is how a program ends when `./fftbook` is interrupted.
void remove_at_exit(const std::string& path);

/// A new, empty folder that lasts as long as this object.
class ScratchFolder {
 public:
  /// @throws Error with the system's reason.
  explicit ScratchFolder(const Path& parent = std::filesystem::temp_directory_path(),
                         const std::string& prefix = "fftbook-");
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  [[nodiscard]] const Path& path() const { return path_; }
  Path operator/(const Path& name) const { return path_ / name; }

 private:
  Path path_;
};

}  // namespace fftbook
