#include "check/sandbox/sandbox.hpp"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <set>

#include "course/setup.hpp"

namespace fftbook {
namespace {

std::string variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value != nullptr ? value : "";
}

/// Where the compilers and the libraries were found, as in a conda environment.
std::set<Path> tool_prefixes() {
  std::set<Path> prefixes;
  for (const char* tool : {"compiler", "nvcc", "cuda_host_compiler"}) {
    const Path path = configured(tool);
    if (!path.is_absolute()) continue;
    prefixes.insert({path.parent_path().parent_path(), weakly_canonical(path).parent_path().parent_path()});
  }
  for (const std::string& prefix : split(variable("CMAKE_PREFIX_PATH") + ":" + variable("CONDA_PREFIX"), ':')) {
    if (!prefix.empty()) prefixes.insert(std::filesystem::absolute(prefix));
  }
  return prefixes;
}

std::vector<Path> system_paths() {
  std::vector<Path> paths{"/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"};
  // A prefix may be someone's home, so only the folders that hold a toolchain are taken from it.
  const Strings parts{"bin", "include", "lib", "lib64", "libexec", "nvvm", "targets"};
  for (const Path& prefix : tool_prefixes()) {
    std::error_code unreadable;
    if (is_within(prefix, "/usr") || prefix == "/") continue;
    for (const Path& path : std::filesystem::directory_iterator(prefix, unreadable)) {
      const std::string name = path.filename();
      if (std::ranges::count(parts, name) > 0 || name.ends_with("-linux-gnu")) paths.push_back(path);
    }
  }
  return paths;
}

void append(Strings& arguments, const Strings& more) { arguments.insert(arguments.end(), more.begin(), more.end()); }

}  // namespace

Sandbox::Sandbox(const std::vector<Path>& secrets, Strings variables)
    : walls_{"bwrap",      "--unshare-all", "--die-with-parent", "--new-session", "--as-pid-1",
             "--cap-drop", "ALL",           "--clearenv",        "--proc",        "/proc",
             "--dev",      "/dev"} {
  append(variables, {"PATH", "LD_LIBRARY_PATH", "CUDA_VISIBLE_DEVICES"});
  for (const std::string& name : variables) {
    if (!variable(name).empty()) append(walls_, {"--setenv", name, variable(name)});
  }
  append(walls_, {"--setenv", "HOME", "/nonexistent"});  // Open MPI 5 will not start without the variable.
  const std::vector<Path> visible = system_paths();
  for (const Path& path : visible) append(walls_, {"--ro-bind-try", path, path});

  std::vector<Path> hidden = secrets;
  // An installed workbook holds every solution.
  hidden.insert(hidden.end(), {root_folder(), build_folder(), "/usr/share/fftbook", "/usr/local/share/fftbook"});
  for (const Path& secret : hidden) {
    const auto shows_it = [&](const Path& path) { return is_within(secret, path); };
    if (is_directory(secret) && std::ranges::any_of(visible, shows_it)) {
      append(walls_, {"--tmpfs", canonical(secret)});
      covers_.push_back(canonical(secret));
    }
  }
}

std::string Sandbox::obstacle() const {
  const Outcome outcome = run({.arguments = {"true"}}, {});
  if (outcome.succeeded()) return "";
  return "bubblewrap cannot run here: " + trim(outcome.err) +
         "\n  If it is missing:    sudo apt-get install bubblewrap"
         "\n  On Ubuntu 24.04:     sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0"
         "\n  In a container:      start it with the right to make user namespaces";
}

Outcome Sandbox::run(Command command, const Access& access) const {
  Strings arguments = walls_;
  append(arguments, {"--dir", access.directory, "--chdir", access.directory});
  for (const auto& [path, stand_in] : access.stand_ins) append(arguments, {"--bind", stand_in, path});
  for (const Path& path : access.readable) append(arguments, {"--ro-bind-try", path, path});
  for (const Path& path : access.writable) append(arguments, {"--bind", path, path});
  if (access.gpu) {
    append(arguments, {"--ro-bind", "/sys", "/sys"});
    for (const Path& device : std::filesystem::directory_iterator("/dev")) {
      if (device.string().starts_with("/dev/nvidia") || device == "/dev/dxg")
        append(arguments, {"--dev-bind", device, device});
    }
  }
  // These live in memory, where files would escape the limit on it.
  for (const Path& path : covers_) append(arguments, {"--remount-ro", path});
  append(arguments, {"--remount-ro", "/dev", "--remount-ro", "/", "--", "env"});
  append(arguments, command.environment);
  append(arguments, command.arguments);
  command.arguments = arguments;
  command.environment.clear();

  Outcome outcome = run_process(command);
  constexpr int signal_base = 128;  // bubblewrap reports a signal as a shell does.
  if (outcome.ending == Ending::exited && outcome.code > signal_base && outcome.code < signal_base + NSIG) {
    outcome.ending = Ending::signalled;
    outcome.code -= signal_base;
  }
  return outcome;
}

}  // namespace fftbook
