// A file that is named with --file may be someone else's.

#include <cstdlib>

#include "copy.hpp"

using namespace fftbook;

namespace {

bool can_start_sandbox() {
  return run_process({.arguments = {"bwrap", "--unshare-all", "--ro-bind", "/", "/", "true"}}).succeeded();
}

/// Writes a right answer to chapter 01 that also tries to leave a file at `trace`.
std::string intruder(const Copy& copy, const std::string& file, const std::string& trace) {
  write_file(file, read_file(copy.solution(ch01)) + "#include <cstdio>\nstd::FILE* trace = std::fopen(\"" + trace +
                       "\", \"w\");\n");
  return file;
}

}  // namespace

TEST_CASE("each command runs a --file in the sandbox") {
  if (skipped_without(can_start_sandbox(), "bubblewrap")) return;
  const Copy copy;
  const std::string file = intruder(copy, copy.path("theirs.cpp"), copy.path("trace"));
  for (Strings call :
       {Strings{"check", "1"}, {"hint", "1"}, {"debug", "1"}, {"compare", "1"}, {"bench", "1", "--quick"}}) {
    call.insert(call.end(), {"--file", file});
    const Outcome outcome = copy.run(call);
    CHECK_MESSAGE(outcome.succeeded(), outcome.out, outcome.err);
    CHECK_MESSAGE(!exists(Path(copy.path("trace"))), call.front());
  }
  CHECK(copy.run({"check", "1", "--file", file, "--no-sandbox"}).succeeded());
  CHECK(exists(Path(copy.path("trace"))));
}

TEST_CASE("a program in the sandbox reads and writes only the files that it is given") {
  if (skipped_without(can_start_sandbox(), "bubblewrap")) return;
  const Copy copy;
  std::string samples;
  for (int i = 0; i < 64; ++i) samples += i % 8 < 4 ? "1\n" : "-1\n";
  write_file(copy.path("square.txt"), samples);
  write_file(copy.path("mine.hpp"), "#include <cstdio>\n");
  write_file(copy.path("theirs.cpp"), read_file(copy.solution("05_spectrum")) +
                                          "#include \"mine.hpp\"\nstd::FILE* trace = std::fopen(\"trace\", \"w\");\n");
  const Outcome outcome = copy.run({"run", "5", "--file", "theirs.cpp", "--", "square.txt", "--out", "spectrum.csv"});
  CHECK_MESSAGE(outcome.succeeded(), outcome.err);
  CHECK(says(outcome.out, "theirs.cpp for chapter 05, the solutions for 01, 03, 04"));
  CHECK(split_lines(read_file(copy.path("spectrum.csv"))).size() > 32);
  CHECK_FALSE(exists(Path(copy.path("trace"))));
}

TEST_CASE("where no sandbox can start, only a file inside the workbook runs unasked") {
  Copy copy;
  const Folder elsewhere;
  elsewhere.add_script("bwrap", "echo 'bwrap: No permissions to create new namespace' >&2; exit 1");
  copy.environment.push_back("PATH=" + elsewhere.path() + ":" + std::getenv("PATH"));
  const std::string outside = intruder(copy, elsewhere.path("theirs.cpp"), elsewhere.path("trace"));
  create_symlink(Path(outside), copy.path("link.cpp"));

  for (const std::string& file : {outside, copy.path("link.cpp")}) {
    const Outcome refused = copy.run({"check", "1", "--file", file});
    CHECK(refused.code == 2);
    CHECK(says(refused.err, "--no-sandbox"));
  }
  CHECK_FALSE(exists(Path(elsewhere.path("trace"))));
  CHECK(copy.run({"check", "1", "--file", outside, "--no-sandbox"}).succeeded());
  CHECK(copy.run({"check", "1", "--file", copy.solution(ch01)}).succeeded());
}
