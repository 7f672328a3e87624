#include "teach/submissions/class_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace fftbook::teach {
namespace {

/// A folder, an archive, or the loose files that Canvas gives for one student.
struct Delivery {
  Label label;
  std::vector<Path> parts;
};

std::map<std::string, Delivery> find_deliveries(const Path& folder, const std::vector<Path>& skipped, Strings& strays) {
  std::vector<Path> paths(std::filesystem::directory_iterator(folder), {});
  std::ranges::sort(paths);
  std::map<std::string, Delivery> deliveries;
  for (const Path& path : paths) {
    const std::string name = plain_name(path.filename().string());
    const auto holds = [&](const Path& other) { return is_within(other, path); };
    if (name.starts_with('.') || name == "__MACOSX" || std::ranges::any_of(skipped, holds)) continue;
    const Label label = read_label(name);
    const bool is_loose = !is_directory(path) && !is_archive(name);
    if (is_loose && label.number.empty()) {
      strays.push_back(name);
      continue;
    }
    Delivery& delivery = deliveries[is_loose ? label.id() : name];
    const bool was_late = delivery.label.late;
    delivery.label = label;
    delivery.label.late = was_late || label.late;
    delivery.parts.push_back(path);
  }
  return deliveries;
}

/// One submission made of the latest work on each chapter. `offers` are in the order of their names.
Submission latest_work(const std::vector<Submission>& offers, const std::vector<const Chapter*>& graded) {
  if (offers.size() == 1) return offers.front();
  Submission merged{.origin = offers.back().origin};
  Strings origins;
  for (const Submission& offer : offers) {
    origins.push_back(offer.origin);
    merged.notes.insert(merged.notes.end(), offer.notes.begin(), offer.notes.end());
  }
  merged.notes.push_back(fmt::format("There are {} submissions: {}.", offers.size(), join(origins, ", ")));
  for (const Chapter* chapter : graded) {
    const Submission* taken = nullptr;
    for (const Submission& offer : offers) {
      if (!offer.files.contains(chapter)) continue;
      if (taken == nullptr || !is_later_work(taken->files.at(chapter), offer.files.at(chapter), *chapter))
        taken = &offer;
    }
    merged.remarks[chapter] = (taken != nullptr ? *taken : offers.back()).remarks.at(chapter);
    if (taken == nullptr) continue;
    if (merged.files.empty()) merged.origin = taken->origin;
    merged.files[chapter] = taken->files.at(chapter);
    merged.notes.push_back(fmt::format("{} was taken for chapter {}.", taken->origin, chapter->number));
  }
  return merged;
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
  std::map<std::string, std::vector<Submission>> offers;
  std::set<std::string> late;
  for (const Enrolment& enrolled : roster) students[enrolled.id] = {enrolled.id, enrolled.name};

  for (const auto& [origin, delivery] : find_deliveries(folder, skipped, list.strays)) {
    const Label& label = delivery.label;
    const std::vector<const Enrolment*> fits = identify(label, roster);
    std::string id = label.id();
    if (fits.size() == 1) {
      id = fits.front()->id;
    } else if (!students.contains(id)) {
      students[id] = {id};
      Strings ids;
      for (const Enrolment* fit : fits) ids.push_back(fit->id);
      if (!roster.empty()) {
        students[id].notes.push_back(fits.empty()
                                         ? "This matches nobody on the roster."
                                         : "This could be " + join(ids, " or ") + ". Rename it to the right id.");
      }
    }
    offers[id].push_back(read_submission(origin, delivery.parts, graded));
    if (label.late) late.insert(id);
  }

  for (auto& [id, student] : students) {
    if (offers.contains(id)) student.submission = latest_work(offers[id], graded);
    if (late.contains(id)) student.notes.emplace_back("A submission is marked late.");
    list.students.push_back(student);
  }
  return list;
}

}  // namespace fftbook::teach
