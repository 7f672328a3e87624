// Doxygen's input filter for Markdown: fftbook_markdown_filter FILE

#include <fmt/format.h>

#include "core/error.hpp"
#include "lesson.hpp"
#include "support/files.hpp"

using namespace fftbook;

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw Error("give one Markdown file, and run this in the workbook's top folder");
    const book::Path page = std::filesystem::relative(argv[1]);
    fmt::print("{}", book::for_doxygen(read_file(page), page));
    if (book::is_lesson(page)) fmt::print("{}", book::end_of_lesson(page));
    return 0;
  } catch (const Error& error) {
    // Doxygen ignores a filter's exit status, but stops at a reference that it cannot resolve.
    fmt::print(stderr, "error: {}\n", error.what());
    fmt::print("\n\\ref the_markdown_filter_failed\n");
    return 1;
  }
}
