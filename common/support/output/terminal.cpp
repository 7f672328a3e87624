#include "support/output/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "support/text.hpp"

namespace fftbook {
namespace {

bool shows_activity = isatty(STDERR_FILENO) != 0;

}  // namespace

std::string inked(Ink ink, const std::string& text) {
  const char* no_colour = std::getenv("NO_COLOR");
  if (isatty(STDOUT_FILENO) == 0 || (no_colour != nullptr && *no_colour != '\0')) return text;
  return fmt::format("\033[{}m{}\033[0m", static_cast<int>(ink), text);
}

std::string paragraph(const std::string& text) { return indent(wrap(text, 98), "  "); }

std::string printable(const std::string& text) {
  std::string plain = text;
  std::erase_if(plain, [](unsigned char letter) { return letter < ' ' && letter != '\n' && letter != '\t'; });
  return plain;
}

Activity::Activity(const std::string& text) {
  std::fflush(stdout);
  if (shows_activity) fmt::print(stderr, "\r\033[K{} …", text);
}

Activity::~Activity() {
  if (shows_activity) std::fputs("\r\033[K", stderr);
}

void Activity::silence() { shows_activity = false; }

}  // namespace fftbook
