/// @file
/// The sandbox inside an autograder's container, where bubblewrap usually cannot run and time is limited.
#pragma once

#include <chrono>
#include <exception>
#include <optional>

#include "check/sandbox/sandbox.hpp"

namespace fftbook::teach {

/// The deadline came before a command had ended.
struct OutOfTime : std::exception {};

/// Without bubblewrap, each command runs as the user nobody, to whom all of the autograder's folder is closed but for
/// what the command may touch.
class ContainerSandbox : public Sandbox {
 public:
  /// @throws Error if neither way works here.
  explicit ContainerSandbox(const Path& home);

  /// @throws OutOfTime
  [[nodiscard]] Outcome run(Command command, const Access& access) const override;

  std::optional<std::chrono::steady_clock::time_point> deadline;

 private:
  [[nodiscard]] Outcome run_as_nobody(Command command, const Access& access) const;

  Path home_;
  bool has_bubblewrap_;
};

}  // namespace fftbook::teach
