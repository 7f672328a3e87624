// Holds the emulator, or nvcc, to the verdicts in language.txt. All the pieces are compiled as one file, to save time.
//
//   emulator_language emulator REWRITER COMPILER FLAG...
//   emulator_language nvcc [NVCC FLAG...]

#include <fmt/format.h>

#include <filesystem>

#include "check/compile/emulator_messages.hpp"
#include "core/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/scratch.hpp"

namespace fftbook {
namespace {

constexpr int skipped = 77;
constexpr char headers[] =
    "#include <cooperative_groups.h>\n#include <algorithm>\n#include <array>\n#include <complex>\n#include <iostream>\n"
    "#include <vector>\n";

struct Piece {
  std::string verdict, words, code;
  std::string file;  ///< Its name in messages.
  std::string found = "accepted", message;
};

std::vector<Piece> read_pieces() {
  std::vector<Piece> pieces;
  std::string verdict, words;
  int number = 0;
  for (const std::string& line : split_lines(read_file(FFTBOOK_ROOT "/tests/emulator/language.txt"))) {
    ++number;
    if (line.starts_with("== ")) {
      verdict = split(line, ' ').at(1);
      words = trim(line.substr(3 + verdict.size()));
    } else if (line.starts_with(' ')) {
      pieces.back().code += line + "\n";
    } else if (!line.empty() && !line.starts_with("//")) {
      pieces.push_back({verdict, words, line + "\n", fmt::format("/line_{}.cu", number)});
    }
  }
  return pieces;
}

std::string in_namespace(const Piece& piece, const std::string& code) {
  // A header is included as it would be in a file of its own.
  if (piece.code.starts_with("#include")) return code;
  return fmt::format("namespace {} {{\n{}}}\n", std::filesystem::path(piece.file).stem().string(), code);
}

std::string numbered(const Piece& piece) { return fmt::format("#line 1 \"{}\"\n{}", piece.file, piece.code); }

std::string lines_about(const Piece& piece, const Outcome& outcome) {
  std::string lines;
  for (const std::string& line : split_lines(outcome.err)) {
    if (line.starts_with(piece.file)) lines += line + "\n";
  }
  return lines;
}

void ask_emulator(std::vector<Piece>& pieces, const Strings& command, const std::string& file) {
  std::string all = headers;
  for (const Piece& piece : pieces) {
    write_file(file, numbered(piece));
    const Outcome rewriting = run_process({.arguments = {command.at(0), file, file + ".cpp", "--note-doubts"}});
    if (!rewriting.succeeded()) throw Error(piece.file + " cannot be rewritten: " + rewriting.err);
    all += in_namespace(piece, read_file(file + ".cpp"));
  }
  write_file(file, all);
  Strings compile(command.begin() + 1, command.end());
  compile.insert(compile.end(), {"-fsyntax-only", "-x", "c++", file});
  const Outcome outcome = run_process({.arguments = compile, .environment = {"LC_ALL=C"}});
  for (Piece& piece : pieces) {
    const EmulatorMessages messages = read_emulator_messages(lines_about(piece, outcome), piece.code);
    piece.message = messages.unsupported + messages.doubt + messages.output;
    if (!messages.doubt.empty()) piece.found = "doubted";
    if (contains(messages.output, ": error")) piece.found = piece.verdict == "dropped" ? "dropped" : "refused";
    if (!messages.unsupported.empty()) piece.found = "unsupported";
  }
}

/// nvcc stops after the first of its stages that finds errors, so it is run again without the pieces that it refused.
void ask_nvcc(std::vector<Piece>& pieces, Strings command, const std::string& file) {
  command.insert(command.end(), {"-c", file, "-o", file + ".o"});
  for (Piece& piece : pieces) {
    piece.words.clear();
    if (piece.verdict != "refused") piece.verdict = "accepted";
  }
  for (bool has_refused = true; has_refused;) {
    std::string all = headers;
    for (const Piece& piece : pieces) all += piece.found == "refused" ? "" : in_namespace(piece, numbered(piece));
    write_file(file, all);
    const Outcome outcome = run_process({.arguments = command, .environment = {"LC_ALL=C"}});
    has_refused = false;
    for (Piece& piece : pieces) {
      if (!contains(lines_about(piece, outcome), ": error")) continue;
      piece.found = "refused";
      piece.message = lines_about(piece, outcome);
      has_refused = true;
    }
    if (!has_refused && !outcome.succeeded()) throw Error(outcome.err);
  }
}

int run(const std::string& judge, const Strings& command) {
  if (command.empty()) {
    fmt::print("Skipped: there is no nvcc.\n");
    return skipped;
  }
  const ScratchFolder folder;
  std::vector<Piece> pieces = read_pieces();
  if (judge == "nvcc") {
    ask_nvcc(pieces, command, folder / "pieces.cu");
  } else {
    ask_emulator(pieces, command, folder / "pieces.cu");
  }

  int wrong = 0;
  for (const Piece& piece : pieces) {
    if (piece.found == piece.verdict && contains(piece.message, piece.words)) continue;
    fmt::print("{} is {}, and should be {} {}\n{}{}\n", piece.file, piece.found, piece.verdict, piece.words, piece.code,
               piece.message);
    ++wrong;
  }
  fmt::print("{} of {} pieces have the wrong verdict.\n", wrong, pieces.size());
  return wrong == 0 ? 0 : 1;
}

}  // namespace
}  // namespace fftbook

int main(int argc, char** argv) { return argc < 2 ? 2 : fftbook::run(argv[1], {argv + 2, argv + argc}); }
