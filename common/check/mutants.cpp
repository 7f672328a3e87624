#include "check/mutants.hpp"

#include <cctype>

#include "course/starter.hpp"

namespace fftbook {
namespace {

// Solutions are formatted, so spaces tell an operator from a template's bracket or a pointer's star.
// clang-format off
const std::pair<const char*, const char*> flips[] = {
    // Arithmetic.
    {" + ", " - "}, {" - ", " + "}, {" * ", " / "}, {" / ", " * "}, {" % ", " / "}, {"? -", "? +"}, {"(-", "(+"},
    {" += ", " -= "}, {" -= ", " += "}, {" *= ", " /= "}, {" /= ", " *= "}, {" += ", " = "}, {"++", "--"},
    // Bounds, moved by one either way.
    {" < ", " <= "}, {" < ", " + 1 < "}, {" <= ", " < "}, {" <= ", " <= 1 + "},
    {" > ", " >= "}, {" > ", " > 1 + "}, {" >= ", " > "}, {" >= ", " + 1 >= "},
    // Conditions.
    {" < ", " > "}, {" > ", " < "}, {" == ", " != "}, {" != ", " == "}, {" && ", " || "}, {" || ", " && "},
    // Bits.
    {" << ", " >> "}, {" >> ", " << "}, {" >>= ", " <<= "}, {" & ", " | "}, {" | ", " & "},
    // CUDA.
    {".x", ".y"}, {".y", ".x"}, {"__syncthreads();", ";"}};
// clang-format on

bool is_digit(char letter) { return std::isdigit(static_cast<unsigned char>(letter)) != 0; }

bool is_part_of_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '.';
}

Strings mutations_of(const std::string& code) {
  Strings changed;
  for (const auto& [from, to] : flips) {
    const std::string original = from;
    for (std::size_t at = code.find(original); at != std::string::npos; at = code.find(original, at + 1)) {
      changed.push_back(std::string(code).replace(at, original.size(), to));
    }
  }
  for (std::size_t at = 1; at < code.size(); ++at) {
    if (!is_digit(code[at]) || is_part_of_word(code[at - 1])) continue;
    std::size_t digits = 0;
    const long long value = std::stoll(code.substr(at), &digits, 0);
    changed.push_back(std::string(code).replace(at, digits, std::to_string(value + 1)));
    if (value > 0) changed.push_back(std::string(code).replace(at, digits, std::to_string(value - 1)));
  }
  return changed;
}

}  // namespace

std::vector<Mutant> make_mutants(const Strings& lines) {
  std::vector<Mutant> mutants;
  for (const Region& region : find_regions(lines)) {
    for (std::size_t line = region.first; line < region.end; ++line) {
      const std::string code = lines[line].substr(0, lines[line].find("//"));
      for (const std::string& text : mutations_of(code)) mutants.push_back({region.step, line, text});
    }
  }
  return mutants;
}

}  // namespace fftbook
