// A fault of the machine is never the student's, and changes nothing that is stored.

#include "copy.hpp"

using namespace fftbook;

namespace {

/// A workbook whose chapter 01 has passed.
struct Solved : Copy {
  std::string progress;

  Solved() {
    solve(ch01);
    REQUIRE(run({"check", "1"}).succeeded());
    progress = read_file(path(".fftbook/progress.json"));
    write_file(exercise(ch01), read_file(exercise(ch01)) + "// Edited, so that a new verdict would show.\n");
  }

  /// Requires that `script`, in which "$@" is the command, exits with 2, names `cause`, and stores nothing.
  void is_excused(const std::string& script, const std::string& cause, const Strings& call = {"check", "1"}) const {
    Command shell = command(call);
    shell.arguments.insert(shell.arguments.begin(), {"sh", "-c", script, path()});
    const Outcome outcome = run_process(shell);
    CHECK_MESSAGE(outcome.code == 2, script);
    CHECK(says(outcome.out + outcome.err, cause));
    CHECK(read_file(path(".fftbook/progress.json")) == progress);
  }

  /// Has the compiler run `script` in place of one of its own programs.
  void replace_tool(const std::string& name, const std::string& script) {
    add_script(name + "/" + name, script);
    environment.push_back("COMPILER_PATH=" + path(name));
  }
};

#ifdef __clang__
constexpr bool has_separate_assembler = false;
#else
constexpr bool has_separate_assembler = true;
#endif

}  // namespace

TEST_CASE("a low limit, and output that cannot be written, are named") {
  const Solved copy;
  copy.is_excused("ulimit -v 4000000; exec \"$@\"", "ulimit -v 4000000");
  copy.is_excused("ulimit -f 64; exec \"$@\"", "ulimit -f");
  copy.is_excused("exec \"$@\" >/dev/full", "No space left on device");
  copy.is_excused("exec \"$@\" >/dev/full", "No space left on device", {"hint", "1", "--step", "dft"});
  copy.is_excused("exec \"$@\" >&-", "cannot write the output", {"list"});
}

TEST_CASE("a full disk, and a compiler that the system kills, are named") {
  if (skipped_without(has_separate_assembler, "a compiler with a separate assembler")) return;
  Solved copy;
  copy.replace_tool("as", "echo \"{standard input}: Fatal error: can't write: 'No space left on device'\" >&2; exit 1");
  copy.is_excused("exec \"$@\"", "No space left on device");
  copy.replace_tool("as", "kill -KILL $$");
  copy.is_excused("exec \"$@\"", "Killed");
}

TEST_CASE("a step that the system kills is not a crash of the student's") {
  const Solved copy;
  write_file(copy.exercise(ch01), "#include <csignal>\nconst int killed = std::raise(SIGKILL);\n");
  copy.is_excused("exec \"$@\"", "stopped from outside");
}

TEST_CASE("the words of a machine's fault in a student's own error excuse nothing") {
  const Copy copy;
  write_file(copy.exercise(ch01), "#error No space left on device\n");
  CHECK(copy.json({"check", "1"}).at("status") == "build_error");
}

TEST_CASE("progress that cannot be saved is an error, after the verdict") {
  const Copy copy;
  copy.solve(ch01);
  write_file(copy.path(".fftbook"), "");  // No permission would stop root.
  const Outcome outcome = copy.run({"check", "1"});
  CHECK(outcome.code == 2);
  CHECK(says(outcome.out, "Every step passes"));
  CHECK(says(outcome.err, "your progress was not saved"));
}

TEST_CASE("source in UTF-16 or Windows-1252 is checked, and its errors name the file itself") {
  const Copy copy;
  const std::string source = "// 360\xB0\nconst char* unit = \"\xB5s\";\n" + read_file(copy.solution(ch01));
  std::string utf16 = "\xFF\xFE";
  for (const char letter : source) utf16 += {letter, '\0'};
  for (const std::string& bytes : {source, utf16}) {
    write_file(copy.exercise(ch01), bytes);
    CHECK(copy.json({"check", "1"}).at("status") == "passed");
  }
  write_file(copy.exercise(ch01), replace_all(utf16, "=", "?"));
  const std::string message = copy.run({"check", "1"}).out;
  CHECK(says(message, "chapters/01_naive_dft/naive_dft.cpp:2:"));
  CHECK(says(message, "const char* unit ? \"µs\";"));
}
