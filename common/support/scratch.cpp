#include "support/scratch.hpp"

#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <utility>

#include "core/error.hpp"
#include "support/text.hpp"

namespace fftbook {
namespace {

/// Collects paths from standard input, and removes them when that closes, which it does however the sender ends.
[[noreturn]] void sweep_at_end_of_input() {
  std::string paths;
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0; (size = read(STDIN_FILENO, buffer.data(), buffer.size())) > 0;)
    paths.append(buffer.data(), size);
  for (const std::string& path : split(paths.substr(0, paths.rfind('\0') + 1), '\0')) {
    std::error_code ignored;
    if (!path.empty()) std::filesystem::remove_all(path, ignored);
  }
  _exit(0);
}

/// Returns the socket on which the sweeper listens, or −1.
int start_sweeper() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return -1;
  if (fork() != 0) {
    close(ends[0]);
    return ends[1];
  }
  setsid();  // Out of reach of Ctrl-C.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, SIG_IGN);
  dup2(ends[0], STDIN_FILENO);
  // It must hold no lock or pipe of its parent's.
  for (int file = STDOUT_FILENO; file <= std::max(1023, ends[1]); ++file) close(file);
  sweep_at_end_of_input();
}

}  // namespace

void remove_at_exit(const std::string& path) {
  // A forked child needs a sweeper of its own, since it may end long before its parent.
  thread_local pid_t owner = 0;
  thread_local int sweeper = -1;
  if (std::exchange(owner, getpid()) != getpid()) sweeper = start_sweeper();
  const std::string whole = std::filesystem::absolute(path);
  send(sweeper, whole.c_str(), whole.size() + 1, MSG_NOSIGNAL);
}

ScratchFolder::ScratchFolder(const Path& parent, const std::string& prefix) {
  create_directories(parent);
  std::string name = canonical(parent) / (prefix + "XXXXXX");
  if (mkdtemp(name.data()) == nullptr)
    throw Error(fmt::format("cannot make a folder in {}: {}", shown(parent), std::strerror(errno)));
  path_ = name;
  remove_at_exit(name);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

}  // namespace fftbook
