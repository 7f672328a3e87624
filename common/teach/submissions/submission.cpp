#include "teach/submissions/submission.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <regex>
#include <tuple>

#include "course/starter.hpp"
#include "teach/submissions/roster.hpp"

namespace fftbook::teach {
namespace {

enum class Likeness { none, by_content, by_similar_name, by_name };

Likeness likeness(const Candidate& file, const Chapter& chapter) {
  const std::string name = Path(file.path).filename();
  if (name == chapter.exercise().filename()) return Likeness::by_name;
  // The chapter's tests and its program only use its namespace, and do not open it.
  const bool opens_namespace = contains("\n" + file.source, "\nnamespace fftbook::ch" + chapter.number) ||
                               contains(file.source, "namespace ch" + chapter.number + " {");
  if (!opens_namespace) return Likeness::none;
  return contains(in_lower_case(name), chapter.exercise().stem().string()) ? Likeness::by_similar_name
                                                                           : Likeness::by_content;
}

/// Whether the name is the exercise's, but for what a site or a browser adds: "naive_dft-1.cpp", "naive_dft (1).cpp",
/// or Canvas's name and numbers in front.
bool has_proper_name(const Candidate& file, const Chapter& chapter) {
  static const std::regex decorated(R"((?:[^_]+_(?:late_)?\d+_\d+_)?(.*?)(?:-\d+| ?\(\d+\))*(\.\w+)(?:\.txt)?)");
  constexpr std::size_t longest = 255;  // A longer name, from an archive, would exhaust std::regex's stack.
  const std::string name = in_lower_case(Path(file.path).filename()).substr(0, longest);
  std::smatch parts;
  return std::regex_match(name, parts, decorated) && parts.str(1) + parts.str(2) == chapter.exercise().filename();
}

/// Whether a word of its path says that the student had put it aside. Copying it there has made it look new.
bool is_put_aside(const Candidate& file) {
  std::string words = " " + in_lower_case(file.path) + " ";
  std::ranges::replace_if(
      words, [](unsigned char letter) { return std::isalpha(letter) == 0; }, ' ');
  const Strings signs{" old ", " older ", " backup ", " backups ", " bak ", " copy ", " orig ", " previous "};
  return std::ranges::any_of(signs, [&](const std::string& sign) { return contains(words, sign); });
}

/// An editor may have laid the starter out anew, and an empty file is no work either.
bool has_work(const Candidate& file, const Chapter& chapter) {
  const auto without_spaces = [](std::string text) {
    std::erase_if(text, [](unsigned char letter) { return std::isspace(letter) != 0; });
    return text;
  };
  const std::string code = without_spaces(file.source);
  return !code.empty() && code != without_spaces(make_starter(chapter));
}

/// The path of the innermost archive that holds the file, or nothing.
std::string archive_of(const Candidate& file) {
  Path path = file.path;
  while (path.has_relative_path() && !is_archive(path)) path = path.parent_path();
  return path;
}

/// Among files that came together, the name and the place say more than the date.
const Candidate* best_of(const std::vector<const Candidate*>& files, const Chapter& chapter, const std::string& place) {
  return *std::ranges::max_element(files, {}, [&](const Candidate* file) {
    const bool is_proper = has_proper_name(*file, chapter);
    const Likeness like = likeness(*file, chapter);
    return std::tuple(has_work(*file, chapter), !is_put_aside(*file), file->path.ends_with(place), is_proper,
                      like != Likeness::by_content, file->upload, file->modified, like, file->path);
  });
}

void choose_file(Submission& submission, const Haul& haul, const Chapter& chapter) {
  const std::string name = chapter.exercise().filename();
  Strings& remarks = submission.remarks[&chapter];
  const std::string home = "chapters/" + chapter.folder + "/";
  std::map<std::string, bool> is_checkout;
  for (const Candidate& file : haul.files) {
    if (file.path.ends_with(home + name)) is_checkout[archive_of(file)] = true;
  }
  std::vector<const Candidate*> found;
  std::map<std::string, std::vector<const Candidate*>> by_archive;
  for (const Candidate& file : haul.files) {
    // Elsewhere in a checkout, another name is more likely the course's own code than a slip.
    const bool is_strict = is_checkout[archive_of(file)] && !contains(file.path, home);
    if (likeness(file, chapter) < (is_strict ? Likeness::by_name : Likeness::by_content)) continue;
    found.push_back(&file);
    by_archive[archive_of(file)].push_back(&file);
  }
  if (found.empty()) return remarks.push_back(fmt::format("No {} was handed in.", name));

  // Each archive in a student's folder may be a hand-in of its own.
  const Candidate* latest = nullptr;
  for (const auto& [archive, files] : by_archive) {
    const Candidate* file = best_of(files, chapter, home + name);
    if (latest == nullptr || !is_later_work(*latest, *file, chapter)) latest = file;
  }
  const Candidate& best = *latest;
  submission.files[&chapter] = best;
  if (likeness(best, chapter) != Likeness::by_name)
    remarks.push_back(fmt::format("{} was taken for {}.", best.path, name));
  Strings others;
  for (const Candidate* file : found) {
    if (file->source != best.source && has_work(*file, chapter) && others.size() < 5) others.push_back(file->path);
  }
  if (!others.empty()) remarks.push_back(fmt::format("{} was graded, and not {}.", best.path, join(others, " or ")));
}

}  // namespace

bool is_later_work(const Candidate& file, const Candidate& other, const Chapter& chapter) {
  // Unpacking a download may give every file one date, so Canvas's own numbering of uploads comes before the date.
  const auto rank = [&](const Candidate& each) {
    return std::tuple(has_work(each, chapter), !is_put_aside(each), each.upload, each.modified,
                      has_proper_name(each, chapter));
  };
  return rank(file) > rank(other);
}

Submission read_submission(const std::string& origin, const std::vector<Path>& parts,
                           const std::vector<const Chapter*>& graded) {
  Haul haul;
  for (const Path& part : parts) {
    const std::size_t first = haul.files.size();
    gather(haul, part);
    const std::uint64_t upload = std::strtoull(read_label(part.filename()).upload.c_str(), nullptr, 10);
    for (std::size_t i = first; i < haul.files.size(); ++i) haul.files[i].upload = upload;
  }
  Submission submission{.origin = origin, .notes = haul.notes};
  constexpr std::size_t most_notes = 20;
  submission.notes.resize(std::min(haul.notes.size(), most_notes));
  for (const Chapter* chapter : graded) choose_file(submission, haul, *chapter);
  return submission;
}

}  // namespace fftbook::teach
