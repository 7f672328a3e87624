// Tells which version of the workbook a file was written for. Version 0.1.0 recorded none in its submissions.

#include <algorithm>
#include <array>
#include <regex>

#include "course/zip.hpp"
#include "teach/submissions/submission.hpp"

namespace fftbook::teach {

bool is_from_older_workbook(const Candidate& file, const Chapter& chapter, const SubmittedFiles& found) {
  const std::string path = file.origin + "/" + file.path;
  const std::size_t chapter_folder = path.rfind("/chapters/" + chapter.folder + "/");
  const bool is_loose = chapter_folder == std::string::npos;
  const std::string top = path.substr(0, is_loose ? path.rfind('/') : chapter_folder) + "/";

  static const std::regex version(R"((?:^|project\(fftbook VERSION )(\d+\.\d+\.\d+))");
  for (const char* name : {version_file_name, "CMakeLists.txt"}) {
    const auto record = found.version_files.find(top + name);
    std::smatch match;
    if (record == found.version_files.end() || !std::regex_search(record->second, match, version)) continue;
    if (strverscmp(match.str(1).c_str(), workbook_version().c_str()) >= 0) return false;
  }

  // Version 0.2.0 renamed these in chapters 15 to 17. The changelog's step replaces them, and leaves a backup.
  bool is_upgraded = false;
  for (const Chapter& renamed : chapters()) {
    if (renamed.number < "15" || renamed.number > "17") continue;
    const auto uses = [&](const char* name) { return &renamed == &chapter && contains(file.source, name); };
    if (std::ranges::any_of(std::array{"Hand<", "Teams<", "Board<", "take_hand", "/hand.cuh"}, uses)) return true;
    const std::string backup = top + renamed.exercise().lexically_relative(root_folder()).string() + ".bak";
    is_upgraded = is_upgraded || uses("ThreadData<") || found.version_files.contains(backup);
  }
  // A loose file has no record in any version, so only its names can show its age.
  return !is_loose && !is_upgraded;
}

}  // namespace fftbook::teach
