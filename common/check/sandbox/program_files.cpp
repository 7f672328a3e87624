#include "check/sandbox/program_files.hpp"

#include <algorithm>

#include "support/files.hpp"

namespace fftbook {

ProgramFiles::ProgramFiles(const Strings& arguments, const Path& scratch)
    : scratch_(scratch), access_{.readable = {"/etc/fonts"}, .directory = std::filesystem::current_path()} {
  const Strings output_flags{"--out", "--plot", "--trace", "--plans", "--workload"};
  std::string previous;
  for (const std::string& argument : arguments) {
    const std::size_t equals = argument.starts_with("--") ? argument.find('=') : std::string::npos;
    const std::string flag = equals == std::string::npos ? previous : argument.substr(0, equals);
    const std::string value = argument.substr(equals + 1);
    const Path path = (access_.directory / value).lexically_normal();
    previous = argument;
    std::error_code no_path;
    if (value.empty() || value.starts_with("/dev/")) continue;
    if (std::ranges::count(output_flags, flag) > 0) {
      add_output(path);
    } else if (exists(path, no_path)) {
      access_.readable.push_back(path);
    }
  }
}

void ProgramFiles::add_output(const Path& path) {
  const Strings endings{".svg", ".png", ".csv", ".npy", ".json"};
  if (!is_regular_file(path) && std::ranges::count(endings, path.extension().string()) == 0) {
    if (create_directories(path)) new_folders_.push_back(path);
    access_.writable.push_back(path);
  } else if (is_directory(path.parent_path())) {
    create_directories(stand_in_for(path.parent_path()));
    if (is_regular_file(path)) copy_file(path, stand_in_for(path), std::filesystem::copy_options::skip_existing);
    access_.stand_ins[path.parent_path()] = stand_in_for(path.parent_path());
    results_.push_back(path);
  }
}

void ProgramFiles::deliver() const {
  for (const Path& path : results_) {
    // A link would have us read something that the program itself could not.
    const Path written = stand_in_for(path);
    if (!is_regular_file(written) || !is_within(written, scratch_)) continue;
    const std::string contents = read_file(written);
    if (!exists(path) || read_file(path) != contents) write_file(path, contents);
  }
  for (const Path& folder : new_folders_) {
    if (std::filesystem::is_empty(folder)) remove(folder);
  }
}

}  // namespace fftbook
