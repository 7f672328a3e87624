#include "teach/marks/marks.hpp"

#include <fmt/format.h>

#include <set>

#include "core/error.hpp"
#include "support/files.hpp"
#include "teach/handouts/course_files.hpp"
#include "teach/marks/verdicts.hpp"

namespace fftbook::teach {
namespace {

/// Null for one that is missing or damaged.
Json read_stored(const Path& path) {
  const Json stored = exists(path) ? Json::parse(read_file(path), nullptr, false) : Json();
  if (!stored.contains("schema") || !stored["schema"].is_number()) return {};
  if (stored["schema"] > 1) throw Error(fmt::format("a newer version of the workbook wrote {}", path.string()));
  return Json(stored);
}

Path verdict_name(const std::string& id, const std::string& number) {
  return Path(".marks") / fingerprint(id) / (number + ".json");
}

}  // namespace

Marks::Marks(const Path& out) : out_(weakly_canonical(absolute(out))), state_(read_stored(out / ".marks/state.json")) {
  state_["schema"] = 1;
  if (!state_["published"].is_object()) state_["published"] = Json::object();
}

void Marks::remember(const std::string& name, const Json& value) {
  state_[name] = value;
  save();
}

Json Marks::last_grades() const {
  // The instructor may move or edit the published one, so there is a copy.
  for (const char* name : {".marks/grades.json", "grades.json"}) {
    Json grades = read_stored(out_ / name);
    if (grades.contains("students") && grades.contains("chapters")) return grades;
  }
  return {};
}

Json Marks::stored(const std::string& id, const std::string& number) const {
  Json entry = read_stored(out_ / verdict_name(id, number));
  if (!entry.contains("verdict") || !entry["verdict"].contains("steps")) return {};
  excuse_machine_faults(entry["verdict"]);
  return entry;
}

std::optional<Json> Marks::find(const Student& student, const Chapter& chapter, const std::string& edition) const {
  Json entry = stored(student.id, chapter.number);
  const bool is_current = entry["source"] == student.submission->files.at(&chapter).print &&
                          (edition.empty() || entry["edition"] == edition);
  return is_current ? std::optional(entry["verdict"]) : std::nullopt;
}

void Marks::store(const Student& student, const Chapter& chapter, const std::string& edition,
                  const Json& verdict) const {
  write(verdict_name(student.id, chapter.number), dumped({{"schema", 1},
                                                          {"student", student.id},
                                                          {"source", student.submission->files.at(&chapter).print},
                                                          {"edition", edition},
                                                          {"verdict", verdict}}));
}

void Marks::write(const Path& name, const std::string& contents) const {
  const PrivateFiles privately;
  create_directories((out_ / name).parent_path());
  write_file(out_ / name, contents);
}

std::optional<Path> Marks::publish(const std::string& name, const std::string& contents) {
  const Path path = out_ / name;
  std::optional<Path> aside;
  if (exists(path) && read_file(path) != contents && state_["published"][name] != fingerprint(read_file(path))) {
    for (int i = 1; !aside || exists(*aside); ++i) {
      aside = path.parent_path() / fmt::format("{}.edited{}{}", path.stem().string(), i, path.extension().string());
    }
    // It is copied and not moved, so that the file under the old name keeps its permissions.
    write(*aside, read_file(path));
  }
  write(name, contents);
  if (name == "grades.json") write(".marks/grades.json", contents);
  state_["published"][name] = fingerprint(contents);
  save();
  return aside;
}

Path Marks::keep_earlier(const ClassList& list) {
  Path earlier;
  for (int i = 1; earlier.empty() || exists(earlier); ++i) earlier = out_ / "earlier" / std::to_string(i);
  std::set<std::string> slugs;
  for (const Student& student : list.students) slugs.insert(student.slug());

  std::vector<Path> stale;
  for (const auto& [name, print] : state_["published"].items()) {
    const Path path = out_ / name;
    if (!is_regular_file(path) || contains("/" + name, "/../")) continue;
    write(earlier / name, read_file(path));
    if (!name.starts_with("feedback/") || slugs.contains(path.stem())) continue;
    stale.push_back(path);
    for (const Chapter& chapter : chapters()) {
      const Path lines = Path("similarity") / chapter.number / path.stem() / chapter.exercise().filename();
      if (!exists(out_ / lines)) continue;
      write(earlier / lines, read_file(out_ / lines));
      stale.insert(stale.end(), {out_ / lines, out_ / lines.parent_path()});
    }
  }
  if (const Json grades = last_grades(); !exists(earlier / "grades.json") && !grades.is_null())
    write(earlier / "grades.json", dumped(grades));
  std::error_code is_not_empty;
  for (const Path& path : stale) remove(path, is_not_empty);
  return earlier;
}

void Marks::save() const { write(".marks/state.json", dumped(state_)); }

}  // namespace fftbook::teach
