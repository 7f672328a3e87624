#include "support/draft.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstring>

#include "core/error.hpp"
#include "support/scratch.hpp"

namespace fftbook {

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
