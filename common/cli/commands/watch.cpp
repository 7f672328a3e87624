#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cstdio>

#include "cli/checking.hpp"
#include "cli/commands/commands.hpp"
#include "cli/selection.hpp"
#include "core/error.hpp"
#include "support/files.hpp"

namespace fftbook::cli {
namespace {

enum class Event { saved, next, quit };

/// Nothing while an editor has the file moved aside.
std::optional<std::string> contents_of(const Path& file) {
  try {
    return read_file(file);
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// Reads the file again and again. inotify would miss a save by rename, and hears nothing from WSL's Windows drives.
class Watcher {
 public:
  Event wait(const Path& file, const std::optional<std::string>& checked) {
    constexpr int pause_milliseconds = 150;
    for (std::optional<std::string> previous = checked;;) {
      if (const auto event = read_key(pause_milliseconds)) return *event;
      const std::optional<std::string> now = contents_of(file);
      // The same twice running, so that a half-written file is not checked.
      if (now && now != checked && now == previous) return Event::saved;
      previous = now;
    }
  }

 private:
  std::optional<Event> read_key(int milliseconds) {
    if (poll(&keyboard_, 1, milliseconds) <= 0) return std::nullopt;
    std::array<char, 256> line{};
    if (read(keyboard_.fd, line.data(), line.size()) > 0) return line[0] == 'q' ? Event::quit : Event::next;
    keyboard_.fd = -1;  // No more input will come, but saves still may.
    return std::nullopt;
  }

  pollfd keyboard_{STDIN_FILENO, POLLIN, 0};
};

}  // namespace

int watch_command(Options& options, const Strings& arguments) {
  Selection selection(options);
  if (!options.parse(arguments)) return 0;

  Watcher watcher;
  for (const Chapter* chapter = &selection.chapter();;) {
    const Subject subject = selection.subject(*chapter);
    const std::optional<std::string> checked = contents_of(subject.file);
    const Verdict verdict = prepare_and_judge(*chapter, subject, {fresh_seed(), selection.backend()});
    const Chapter* next =
        verdict.status() == Status::passed && subject.kind != "file" ? chapter_after(*chapter) : nullptr;

    if (isatty(STDOUT_FILENO) != 0) fmt::print("\033[H\033[2J");
    fmt::print("{}\nWatching {}\nPress Enter to {}, or q and Enter to stop.\n\n", as_text(verdict), shown(subject.file),
               next != nullptr ? "go on to " + next->heading() : "check again");
    flush_output();
    record_progress(verdict);

    const Event event = watcher.wait(subject.file, checked);
    if (event == Event::quit) return verdict.exit_status();
    if (event == Event::next && next != nullptr) chapter = next;
  }
}

}  // namespace fftbook::cli
