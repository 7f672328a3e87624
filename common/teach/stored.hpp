/// @file
/// The files that the instructors' commands write, and read again on a later run.
#pragma once

#include "core/error.hpp"
#include "support/files.hpp"
#include "support/output/json.hpp"
#include "support/paths.hpp"

namespace fftbook::teach {

/// A document of schema 1, or null if the file is missing or damaged.
/// @throws Error if it has a later schema.
inline Json read_stored(const Path& path) {
  const Json stored = exists(path) ? Json::parse(read_file(path), nullptr, false) : Json();
  if (!stored.contains("schema") || !stored["schema"].is_number()) return {};
  if (stored["schema"] > 1) throw Error("a newer version of the workbook wrote " + shown(path) + ". Update this one.");
  return Json(stored);
}

/// Writes the file, with the folders that lead to it. A script is made executable.
inline void place_file(const Path& path, const std::string& contents) {
  using std::filesystem::perms;
  create_directories(absolute(path).parent_path());
  write_file(path, contents);
  if (!contents.starts_with("#!")) return;
  permissions(path, perms::owner_exec | perms::group_exec | perms::others_exec, std::filesystem::perm_options::add);
}

}  // namespace fftbook::teach
