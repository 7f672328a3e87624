#include "teach/gradescope/container.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <set>
#include <system_error>

#include "core/error.hpp"

namespace fftbook::teach {
namespace {

constexpr uid_t nobody = 65534;

void change_owner(const Path& folder, uid_t owner) {
  std::vector<Path> paths(std::filesystem::recursive_directory_iterator(folder), {});
  paths.push_back(folder);
  for (const Path& path : paths) {
    if (lchown(path.c_str(), owner, owner) != 0)
      throw std::system_error(errno, std::generic_category(), "chown " + path.string());
  }
}

/// For as long as this lasts, another user can reach what `access` names, and nothing else below `home`.
class TemporaryAccess {
 public:
  TemporaryAccess(const Path& home, const Access& access) {
    std::set<Path> open;
    for (const auto& paths : {access.readable, access.writable}) {
      for (const Path& path : paths) {
        if (exists(path) && is_within(path, home)) open.insert(canonical(path));
      }
    }
    std::set<Path> ancestors{home};
    for (const Path& path : open) {
      const perms mode = status(path).permissions();
      set(path, mode | perms::others_read | ((mode & perms::owner_exec) != perms::none ? perms::others_exec : mode));
      for (Path above = path; above.has_relative_path();) ancestors.insert(above = above.parent_path());
    }
    for (const Path& folder : ancestors) {
      set(folder, status(folder).permissions() | perms::others_exec);
      const auto holds_it = [&](const Path& path) { return (folder / "").string().starts_with((path / "").string()); };
      if (!holds_it(home) || std::ranges::any_of(open, holds_it)) continue;
      set(folder, perms::owner_all | perms::others_exec);
      for (const Path& path : std::filesystem::directory_iterator(folder)) {
        if (!is_symlink(path) && !open.contains(path) && !ancestors.contains(path))
          set(path, status(path).permissions() & perms::owner_all);
      }
    }
  }
  ~TemporaryAccess() {
    std::error_code gone;
    for (const auto& [path, mode] : before_) permissions(path, mode, gone);
  }
  TemporaryAccess(const TemporaryAccess&) = delete;
  TemporaryAccess& operator=(const TemporaryAccess&) = delete;

 private:
  using perms = std::filesystem::perms;

  void set(const Path& path, perms mode) {
    if (status(path).permissions() == mode) return;
    before_.try_emplace(path, status(path).permissions());
    permissions(path, mode);
  }

  std::map<Path, perms> before_;
};

}  // namespace

ContainerSandbox::ContainerSandbox(const Path& home)
    : Sandbox({home}), home_(canonical(home)), has_bubblewrap_(Sandbox::run({.arguments = {"true"}}, {}).succeeded()) {
  if (has_bubblewrap_) return;
  const Outcome outcome = run_as_nobody({.arguments = {"true"}}, {});
  if (outcome.succeeded()) return;
  throw Error("the autograder needs bubblewrap, or root's right to run a submission as another user: " +
              trim(outcome.err));
}

Outcome ContainerSandbox::run(Command command, const Access& access) const {
  const auto seconds_left = [&] {
    const double seconds = std::chrono::duration<double>(*deadline - std::chrono::steady_clock::now()).count();
    if (seconds <= 0) throw OutOfTime();
    return seconds;
  };
  if (deadline) {
    double& limit = command.limits.wall_seconds;
    limit = limit > 0 ? std::min(limit, seconds_left()) : seconds_left();
  }
  Outcome outcome = has_bubblewrap_ ? Sandbox::run(command, access) : run_as_nobody(command, access);
  // A command that the deadline cut short has not timed out by its own fault.
  if (deadline && outcome.ending == Ending::timed_out) (void)seconds_left();
  return outcome;
}

Outcome ContainerSandbox::run_as_nobody(Command command, const Access& access) const {
  const std::string id = std::to_string(nobody);
  Strings arguments{"setpriv",          "--reuid=" + id, "--regid=" + id,        "--clear-groups", "--no-new-privs",
                    "--pdeathsig=KILL", "env",           "--ignore-environment", "--chdir=/"};
  for (const char* name : {"PATH", "LD_LIBRARY_PATH"}) {
    if (const char* value = std::getenv(name)) arguments.push_back(fmt::format("{}={}", name, value));
  }
  for (const Path& folder : access.writable) arguments.push_back("TMPDIR=" + folder.string());
  arguments.insert(arguments.end(), command.environment.begin(), command.environment.end());
  command.arguments.insert(command.arguments.begin(), arguments.begin(), arguments.end());
  command.environment.clear();

  const TemporaryAccess grant(home_, access);
  for (const Path& folder : access.writable) change_owner(folder, nobody);
  Outcome outcome = run_process(command);
  for (const Path& folder : access.writable) change_owner(folder, 0);
  return outcome;
}

}  // namespace fftbook::teach
