#include "course/backups.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "course/starter.hpp"
#include "support/files.hpp"

namespace fftbook {
namespace {

/// Holds 0001-NAME, 0002-NAME and so on. "v1" is the version of this layout.
Path backup_folder(const Chapter& chapter) { return state_folder() / "backups/v1" / chapter.folder; }

long backup_number(const Path& path) { return std::strtol(path.filename().c_str(), nullptr, 10); }

}  // namespace

std::optional<Path> latest_backup(const Chapter& chapter) {
  std::optional<Path> latest;
  if (!exists(backup_folder(chapter))) return latest;
  for (const Path& path : std::filesystem::directory_iterator(backup_folder(chapter))) {
    const bool is_backup = path.extension() == chapter.exercise().extension() && backup_number(path) > 0;
    if (is_backup && (!latest || backup_number(path) > backup_number(*latest))) latest = path;
  }
  return latest;
}

std::optional<Path> replace_exercise(const Chapter& chapter, const std::string& contents) {
  std::optional<Path> saved;
  const std::string old = exists(chapter.exercise()) ? read_file(chapter.exercise()) : contents;
  const bool has_starter = exists(chapter.solution()) || exists(chapter.spare_starter());
  if (old != contents && (!has_starter || old != make_starter(chapter))) {
    const std::optional<Path> latest = latest_backup(chapter);
    create_directories(backup_folder(chapter));
    saved = backup_folder(chapter) /
            fmt::format("{:04}-{}", latest ? backup_number(*latest) + 1 : 1, chapter.exercise().filename().string());
    write_file(*saved, old);
  }
  write_file(chapter.exercise(), contents);
  return saved;
}

}  // namespace fftbook
