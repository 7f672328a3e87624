/// @file
/// Runs the compiler and the tests on code that is not trusted, inside bubblewrap.
#pragma once

#include <map>
#include <vector>

#include "course/workbook.hpp"
#include "support/process.hpp"

namespace fftbook {

/// What one command may touch, besides the system's programs and libraries.
struct Access {
  std::vector<Path> readable;
  std::vector<Path> writable;
  bool gpu = false;
  std::map<Path, Path> stand_ins;  ///< Folders in whose place it sees others, which it may write to.
  Path directory = "/";            ///< Where it starts. That shows it nothing there.
};

/// A file system with nothing in it but what is named, no network, and no sight of other processes.
class Sandbox {
 public:
  /// The workbook and its build are hidden, and so is each of `secrets`, even where they lie in a system folder.
  /// `variables` are those of our environment that commands keep, besides the ones that find programs and the card.
  explicit Sandbox(const std::vector<Path>& secrets, Strings variables = {});
  virtual ~Sandbox() = default;

  /// What bubblewrap says when it cannot run here, and how to mend that. Empty if it can.
  [[nodiscard]] std::string obstacle() const;

  [[nodiscard]] virtual Outcome run(Command command, const Access& access) const;

 private:
  Strings walls_;
  std::vector<Path> covers_;  ///< Empty folders laid over secrets.
};

}  // namespace fftbook
