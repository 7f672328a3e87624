#include "support/paths.hpp"

#include <algorithm>

namespace fftbook {

std::string shown(const Path& path) {
  const std::string relative = path.lexically_relative(std::filesystem::current_path());
  return relative.empty() || relative.starts_with("..") ? path.string() : relative;
}

bool is_within(const Path& path, const Path& folder) {
  const Path relative = weakly_canonical(absolute(path)).lexically_relative(weakly_canonical(absolute(folder)));
  return !relative.empty() && *relative.begin() != "..";
}

std::vector<Path> files_below(const Path& folder) {
  if (!is_directory(folder)) return {};
  std::vector<Path> paths(std::filesystem::recursive_directory_iterator(folder), {});
  std::erase_if(paths, [](const Path& path) { return !is_regular_file(path); });
  std::sort(paths.begin(), paths.end());
  return paths;
}

}  // namespace fftbook
