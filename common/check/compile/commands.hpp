/// @file
/// The compile and link commands that CMake wrote.
#pragma once

#include "course/workbook.hpp"
#include "support/files.hpp"

namespace fftbook {

/// The chapter's command called `name`, such as "checked.compile", with its two files filled in.
inline Strings build_command(const Chapter& chapter, const std::string& name, const Path& source, const Path& output) {
  Strings arguments = split_lines(read_file(build_folder() / "commands" / chapter.number / name));
  std::erase(arguments, "");
  for (std::string& argument : arguments) {
    if (argument == "<SOURCE>") argument = source;
    if (argument == "<OUTPUT>") argument = output;
  }
  return arguments;
}

}  // namespace fftbook
