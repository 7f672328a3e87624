// The scripts that install and build.

#include <cstdlib>

#include "copy.hpp"

using namespace fftbook;

namespace {

/// Asks for libsndfile on a terminal where the user types `answer`, and says whether apt was called.
bool installs(const std::string& redirections, const std::string& answer) {
  const Folder folder;
  folder.add_script("apt-get", "touch \"$FFTBOOK_BUILD_DIR/installed\"");
  folder.add_script("sudo", "exec \"$@\"");
  const Outcome outcome = run_process(
      {.arguments = {"script", "--quiet", "--command",
                     "bash \"$FFTBOOK_ROOT/common/course/install.sh\" libsndfile1-dev " + redirections, "/dev/null"},
       .environment = {"FFTBOOK_ROOT=" FFTBOOK_ROOT, "FFTBOOK_BUILD_DIR=" + folder.path(), "SHELL=/bin/sh",
                       "PATH=" + folder.path() + ":" + std::getenv("PATH")},
       .input = answer + "\n"});
  CHECK(says(outcome.out, "This needs libsndfile1-dev. Install with apt?"));
  return exists(Path(folder.path("installed")));
}

}  // namespace

TEST_CASE("on a terminal it asks before it installs, whatever is redirected") {
  if (skipped_without(run_process({.arguments = {"script", "--version"}}).succeeded(), "script, from util-linux"))
    return;
  CHECK(installs("", "y"));
  CHECK_FALSE(installs("", "n"));
  CHECK_FALSE(installs("</dev/null", "n"));
  CHECK_FALSE(installs("</dev/null >/dev/null 2>&1", "n"));
}

TEST_CASE("a build folder that cannot be written is named") {
  const Folder folder;
  create_directories(Path(folder.path("setup.lock")));  // No permission would stop root.
  const Outcome outcome = run_process(
      {.arguments = {FFTBOOK_ROOT "/fftbook", "list"}, .environment = {"FFTBOOK_BUILD_DIR=" + folder.path()}});
  CHECK(outcome.code == 2);
  CHECK(says(outcome.err, "cannot write in " + folder.path()));
}
