#include "core/draft.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <filesystem>

#include "core/error.hpp"
#include "core/text.hpp"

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
  static const int sweeper = start_sweeper();
  const std::string whole = std::filesystem::absolute(path);
  send(sweeper, whole.c_str(), whole.size() + 1, MSG_NOSIGNAL);
}

Draft::Draft(const std::string& path) : path_(path) {
  static std::atomic<std::size_t> made = 0;
  const std::string folder = path.substr(0, path.rfind('/') + 1);
  hidden_name_ = fmt::format("{}.fftbook-{}-{}.tmp", folder, getpid(), made++);
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on the size of files is then an error like a full disk.
  file_ = open((folder + ".").c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  if (file_ >= 0) return;

  // Some file systems, such as NFS, cannot make a file without a name.
  is_nameless_ = false;
  file_ = open(hidden_name_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
  if (file_ < 0) fail();
  remove_at_exit(hidden_name_);
}

Draft::~Draft() {
  close(file_);
  unlink(hidden_name_.c_str());
}

std::string Draft::temporary_path() const {
  return is_nameless_ ? fmt::format("/proc/self/fd/{}", file_) : hidden_name_;
}

void Draft::fail() const { throw Error(fmt::format("cannot write {}: {}", path_, std::strerror(errno))); }

void Draft::write(std::size_t offset, std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = pwrite(file_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (written < 0) fail();
    offset += written;
    bytes.remove_prefix(written);
  }
}

void Draft::publish() {
  if (close(dup(file_)) != 0) fail();  // A network's file system may report a full disk no sooner than this.
  // A link cannot replace a file, and a rename can.
  if (is_nameless_ &&
      linkat(AT_FDCWD, temporary_path().c_str(), AT_FDCWD, hidden_name_.c_str(), AT_SYMLINK_FOLLOW) != 0)
    fail();
  if (std::rename(hidden_name_.c_str(), path_.c_str()) != 0) fail();
}

}  // namespace fftbook
