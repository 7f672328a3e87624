/// @file
/// A temporary folder for a test's files.
#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <string>

#include "support/files.hpp"
#include "support/scratch.hpp"
#include "support/skip.hpp"

namespace fftbook {

/// It lasts as long as one test. Its name has a space in it, as many a student's has.
class Folder {
 public:
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string path(const std::string& name) const { return path_ + "/" + name; }

  /// Makes the file, and the folders that lead to it, and returns its path.
  std::string add(const std::string& name, std::string_view contents) const {
    create_directories(std::filesystem::path(path(name)).parent_path());
    write_file(path(name), contents);
    return path(name);
  }

  /// Makes a shell script that can be run.
  std::string add_script(const std::string& name, const std::string& body) const {
    permissions(add(name, "#!/bin/sh\n" + body + "\n"), std::filesystem::perms::owner_all);
    return path(name);
  }

 private:
  ScratchFolder scratch_{std::filesystem::temp_directory_path(), "fftbook test-"};
  std::string path_ = scratch_.path();
};

}  // namespace fftbook
