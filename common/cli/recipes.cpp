#include "cli/recipes.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cstdlib>
#include <cstring>

#include "core/draft.hpp"
#include "core/error.hpp"
#include "core/files.hpp"

namespace fftbook::cli {

std::string variant_for(Driver driver, Backend backend) {
  if (backend == Backend::cpu) return driver == Driver::tests ? "checked" : "optimised";
  return backend == Backend::gpu ? "gpu" : "emulated";
}

std::string name_of(Driver driver) {
  const char* const names[] = {"tests", "program", "bench"};
  return names[static_cast<int>(driver)];
}

std::string target_for(const Chapter& chapter, Driver driver, Backend backend) {
  return fmt::format("ch{}_{}_{}", chapter.number, name_of(driver), variant_for(driver, backend));
}

Strings recipe(const Chapter& chapter, const std::string& name, const Path& source, const Path& output) {
  Strings arguments;
  for (const std::string& line : split_lines(read_file(build_folder() / "recipes" / chapter.number / name))) {
    if (!line.empty())
      arguments.push_back(line == "<SOURCE>" ? source.string() : line == "<OUTPUT>" ? output.string() : line);
  }
  return arguments;
}

Path make_scratch_folder() {
  const Path parent = build_folder() / "scratch";
  create_directories(parent);
  const auto yesterday = std::filesystem::file_time_type::clock::now() - std::chrono::hours(24);
  for (const auto& entry : std::filesystem::directory_iterator(parent)) {
    std::error_code gone;
    if (entry.last_write_time(gone) < yesterday && !gone) remove_all(entry.path(), gone);
  }
  std::string name = parent / "XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw Error(fmt::format("cannot make a folder in {}: {}", shown(parent), std::strerror(errno)));
  }
  remove_at_exit(name);
  return name;
}

}  // namespace fftbook::cli
