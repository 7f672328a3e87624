/// @file
/// What a command works on: which chapter, whose code, and on which backend.
#pragma once

#include <memory>
#include <string>

#include "check/backends.hpp"
#include "check/subject.hpp"
#include "report/options.hpp"

namespace fftbook::cli {

/// Adds `CH`, `--challenge`, `--solution`, `--file`, `--no-sandbox` and `--backend` to a command's options, and reads
/// them after parsing.
class Selection {
 public:
  enum class Scope { chapters_too, challenges };

  explicit Selection(Options& options, Scope scope = Scope::chapters_too);

  [[nodiscard]] bool names_chapter() const { return !chapter_.empty() || !file_.empty() || challenge_; }
  [[nodiscard]] bool names_code() const { return solution_ || !file_.empty(); }

  /// The chapter that was named, or the one whose exercise has the name of `--file`, or the first unfinished one.
  /// With `--challenge` it is the challenge of that chapter, and the last choice is the challenge last worked on.
  [[nodiscard]] const Chapter& chapter() const;

  /// A `--file` may be someone else's, so it gets a sandbox, which lasts as long as this object.
  /// @throws Error if none can start, and the file lies outside the workbook.
  [[nodiscard]] Subject subject(const Chapter& chapter) const;
  [[nodiscard]] const std::string& backend() const { return backend_; }

  /// The arguments that give another command the same chapter and code.
  [[nodiscard]] Strings arguments_for(const Chapter& chapter) const;

 private:
  std::string chapter_;
  std::string file_;
  std::string backend_ = "auto";
  bool challenge_ = false;
  bool solution_ = false;
  bool no_sandbox_ = false;
  mutable std::shared_ptr<const Sandbox> sandbox_;
};

}  // namespace fftbook::cli
