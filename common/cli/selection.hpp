/// @file
/// What a command works on: which chapter, whose code, and on which backend.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/workbook.hpp"
#include "report/options.hpp"

namespace fftbook::cli {

class Sandbox;

/// Whose code.
struct Subject {
  std::string kind;  ///< "student", "solution" or "file".
  Path file;
  const Sandbox* sandbox = nullptr;  ///< For code that is not trusted.

  /// "your code", "the solution", or the file's path.
  [[nodiscard]] std::string label() const;
};

Subject student_of(const Chapter& chapter);

/// @throws Error if the workbook holds no solution to the chapter.
Subject solution_of(const Chapter& chapter);

enum class Backend { cpu, emulator, gpu };

std::string name_of(Backend backend);

/// Why code cannot run on `backend` here, and what to do about it. Empty if it can.
std::string why_unavailable(Backend backend);

/// The same, for all that the chapter needs. What is missing is installed first, if that is allowed.
std::string why_unavailable(const Chapter& chapter, Backend backend);

/// The backends that `--backend choice` checks a chapter on, the emulator first.
std::vector<Backend> backends_to_check(const Chapter& chapter, const std::string& choice);

/// The one backend that `--backend choice` runs a chapter's program on: the GPU where there is one.
Backend backend_to_run(const Chapter& chapter, const std::string& choice);

/// Adds `CH`, `--solution`, `--file`, `--no-sandbox` and `--backend` to a command's options, and reads them after
/// parsing.
class Selection {
 public:
  explicit Selection(Options& options);

  [[nodiscard]] bool names_chapter() const { return !chapter_.empty() || !file_.empty(); }

  /// The chapter that was named, or the one whose exercise has the name of `--file`, or the first unfinished one.
  [[nodiscard]] const Chapter& chapter() const;

  /// A `--file` may be someone else's, so it gets a sandbox, which lasts as long as this object.
  /// @throws Error if none can start, and the file lies outside the workbook.
  [[nodiscard]] Subject subject(const Chapter& chapter) const;
  [[nodiscard]] const std::string& backend() const { return backend_; }

 private:
  std::string chapter_;
  std::string file_;
  std::string backend_ = "auto";
  bool solution_ = false;
  bool no_sandbox_ = false;
  mutable std::shared_ptr<const Sandbox> sandbox_;
};

}  // namespace fftbook::cli
