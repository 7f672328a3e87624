/// @file
/// Paths of files and folders.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fftbook {

using Path = std::filesystem::path;

/// `path` as the user would type it from the current folder.
std::string shown(const Path& path);

/// Whether `path` is `folder` or lies below it, once symbolic links are followed.
bool is_within(const Path& path, const Path& folder);

/// The regular files at any depth, in order. There are none if the folder does not exist.
std::vector<Path> files_below(const Path& folder);

}  // namespace fftbook
