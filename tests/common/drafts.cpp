// Temporary files go, even when their program is killed.

#include <doctest/doctest.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "support/draft.hpp"
#include "support/folder.hpp"

namespace fftbook {

TEST_CASE("a folder that is to be removed at exit goes when its program is killed, and nothing else does") {
  const Folder folder;
  const std::filesystem::path kept = folder.add("kept.txt", "kept"), inside = folder.add("scratch/file.txt", "scratch");
  const pid_t child = fork();
  REQUIRE(child >= 0);
  if (child == 0) {
    remove_at_exit(inside.parent_path());
    std::raise(SIGKILL);
  }
  waitpid(child, nullptr, 0);
  for (int waits = 0; waits < 3000 && exists(inside.parent_path()); ++waits) poll(nullptr, 0, 10);
  CHECK_FALSE(exists(inside.parent_path()));
  CHECK(exists(kept));
}

}  // namespace fftbook
