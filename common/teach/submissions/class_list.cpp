#include "teach/submissions/class_list.hpp"

#include <algorithm>
#include <set>

namespace fftbook::teach {
namespace {

/// The student whose submission has that label. One whom the roster does not identify is added, with a note.
Student& student_for(const Label& label, const std::vector<Enrolment>& roster,
                     std::map<std::string, Student>& students) {
  const Strings ids = identify(label, roster);
  if (ids.size() == 1) return students.at(ids.front());
  const auto [entry, is_new] = students.try_emplace(label.id(), Student{label.id()});
  if (is_new && !roster.empty()) {
    entry->second.notes.push_back(ids.empty() ? "This matches nobody on the roster."
                                              : "This could be " + join(ids, " or ") + ". Rename it to the right id.");
  }
  return entry->second;
}

}  // namespace

std::string Student::slug() const {
  constexpr std::size_t longest = 80;
  std::string safe;
  for (const unsigned char letter : id) {
    const bool is_kept =
        std::isalnum(letter) != 0 || letter >= 0x80 || (!safe.empty() && contains(" -._", std::string(1, letter)));
    if (safe.size() >= longest && (letter & 0xc0) != 0x80) break;
    safe += is_kept ? static_cast<char>(letter) : '_';
  }
  return safe == id ? safe : safe + "-" + fingerprint(id).substr(8);
}

ClassList read_class(const Path& folder, const std::vector<const Chapter*>& graded,
                     const std::vector<Enrolment>& roster, const std::vector<Path>& skipped) {
  ClassList list;
  std::map<std::string, Student> students;
  std::map<std::string, Uploads> uploads;
  std::set<std::string> late;
  for (const Enrolment& enrolled : roster) students[enrolled.id] = {enrolled.id, enrolled.name};

  for (const Path& path : std::set<Path>(std::filesystem::directory_iterator(folder), {})) {
    const std::string name = plain_name(path.filename().string());
    const auto holds = [&](const Path& other) { return is_within(other, path); };
    if (name.starts_with('.') || name == "__MACOSX" || std::ranges::any_of(skipped, holds)) continue;
    const Label label = read_label(name);
    const bool is_loose = !is_directory(path) && !is_archive(name);
    if (is_loose && label.number.empty()) {
      list.loose_files.push_back(name);
      continue;
    }
    const std::string& id = student_for(label, roster, students).id;
    uploads[id][is_loose ? label.id() : name].push_back(path);
    if (label.late) late.insert(id);
  }

  for (auto& [id, student] : students) {
    if (uploads.contains(id)) student.submission = read_submission(uploads[id], graded);
    if (late.contains(id)) student.notes.emplace_back("A submission is marked late.");
    list.students.push_back(student);
  }
  return list;
}

}  // namespace fftbook::teach
