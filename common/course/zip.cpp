#include "course/zip.hpp"

#include "core/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/scratch.hpp"

namespace fftbook {

void write_zip(const Path& zip, const Path& folder, const Strings& names) {
  const ScratchFolder scratch;
  const Path draft = scratch / "draft.zip";
  Strings arguments{"cmake", "-E", "chdir", folder, "cmake", "-E", "tar", "cf", draft, "--format=zip", "--"};
  arguments.insert(arguments.end(), names.begin(), names.end());
  const Outcome outcome = run_process({.arguments = arguments});
  if (!outcome.succeeded()) throw Error("the zip could not be made: " + trim(outcome.err));
  write_file(zip, read_file(draft));
}

}  // namespace fftbook
