#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "support/files.hpp"
#include "support/output/json.hpp"
#include "support/process.hpp"
#include "teach/commands.hpp"
#include "teach/handouts/course_files.hpp"

namespace fftbook::teach {
namespace {

/// Holds the fingerprint of each file as init wrote it, which tells an old file from an edited one.
constexpr const char* inventory_name = ".workbook.json";

Files read_inventory(const Path& folder) {
  const Path path = folder / inventory_name;
  if (!exists(path)) return {};
  const Json stored = Json::parse(read_file(path), nullptr, false);
  if (stored.contains("schema") && stored["schema"].is_number() && stored["schema"] > 1) {
    throw Error(fmt::format("a newer version of the workbook made {}. Update this one.", folder.string()));
  }
  try {
    return stored.at("files");
  } catch (const Json::exception&) {
    return {};  // Every file that differs then counts as edited, and is backed up.
  }
}

/// The numbers of the chapters that have anything under solutions/ in `folder`, now or in its git history.
std::set<std::string> solutions_held(const Path& folder, bool with_history) {
  Strings names;
  for (const Path& path : files_below(folder / "solutions")) names.push_back(path.lexically_relative(folder));
  if (with_history && exists(folder / ".git")) {
    const Outcome log = run_process(
        {.arguments = {"git", "-C", folder, "log", "--all", "--format=", "--name-only", "--", "solutions"}});
    for (const std::string& name : split_lines(log.out)) names.push_back(name);
  }
  std::set<std::string> numbers;
  for (const std::string& name : names) {
    const Strings parts = split(name, '/');
    if (parts.size() > 2 && parts[1].find('_') == 2) numbers.insert(parts[1].substr(0, 2));
  }
  return numbers;
}

std::string solutions_text(const std::set<std::string>& numbers, const std::vector<const Chapter*>& course) {
  if (numbers.empty()) return "no solutions";
  if (std::ranges::all_of(course, [&](const Chapter* each) { return numbers.contains(each->number); }))
    return "every solution";
  return "the solutions to " + join({numbers.begin(), numbers.end()}, ", ");
}

/// Those that `choice` names, and those that `folder` has already.
/// @throws Error if the choice would have to take a solution back.
std::vector<const Chapter*> chapters_to_release(const std::string& choice, const Path& folder,
                                                const std::vector<const Chapter*>& course) {
  std::vector<const Chapter*> named;
  if (choice != "none" && !choice.empty()) named = choice == "all" ? course : find_chapters(choice);
  std::set<std::string> others = solutions_held(folder, true);
  const std::set<std::string> present = solutions_held(folder, false);
  bool adds_one = false;
  for (const Chapter* chapter : named) {
    if (std::ranges::count(course, chapter) == 0)
      throw Error(fmt::format("chapter {} is a draft until docs/course.md links to its lesson", chapter->number));
    adds_one = others.erase(chapter->number) == 0 || adds_one;
  }
  // A list that adds to the solutions releases more. One that only leaves some out asks for those to go.
  if (!choice.empty() && choice != "all" && !adds_one && !others.empty()) {
    const bool is_present = std::ranges::includes(present, others);
    throw Error(fmt::format(
        "--solutions {} cannot hold, since {} has {}{}, and init takes none back. Nothing was changed.\nMake the "
        "hand-out in a new folder. To update this one with the solutions that it has, leave out --solutions.",
        choice, folder.string(), solutions_text(others, course), is_present ? "" : " in its git history"));
  }
  std::vector<const Chapter*> released;
  for (const Chapter* chapter : course) {
    const bool is_out = exists(folder / chapter->solution().lexically_relative(root_folder()));
    if (std::ranges::count(named, chapter) > 0 || (is_out && exists(chapter->solution()))) released.push_back(chapter);
  }
  return released;
}

/// @throws Error if `folder` has other right answers or planted mistakes that an update would leave there.
void require_no_answers(const Path& folder, const std::string& choice) {
  const Files inventory = read_inventory(folder);
  for (const Path& path : files_below(folder)) {
    const std::string name = path.lexically_relative(folder);
    if (!gives_answers_away(name) || (inventory.contains(name) && inventory.at(name) == fingerprint(read_file(path))))
      continue;
    throw Error(
        fmt::format("--solutions {} cannot hold, since {} gives answers away. Nothing was changed.\nMake the "
                    "hand-out in a new folder.",
                    choice, path.string()));
  }
}

bool is_exercise(const std::string& name) {
  return std::ranges::any_of(chapters(), [&](const Chapter& each) { return each.exercise() == root_folder() / name; });
}

void print_left_out(const Strings& files, const std::vector<const Chapter*>& course) {
  for (const Chapter& chapter : chapters()) {
    if (std::ranges::count(course, &chapter) == 0)
      fmt::print("Chapter {} was left out as a draft, since docs/course.md does not link to it.\n", chapter.number);
  }
  if (files.empty()) return;
  const std::set<std::string> sorted(files.begin(), files.end());
  fmt::print("These were left out as your own. To hand one out, list it in {}\n{}", manifest_name,
             indent(join({sorted.begin(), sorted.end()}, "\n"), "  "));
}

/// Brings a folder up to date with `files`, and loses nothing that someone wrote there.
class Update {
 public:
  explicit Update(const Path& folder) : folder_(folder), inventory_(read_inventory(folder)) {}

  void apply(const Files& files) {
    Files inventory;
    for (const auto& [name, contents] : files) {
      inventory[name] = fingerprint(contents);
      if (!exists(folder_ / name)) {
        write(name, contents);
      } else if (!is_exercise(name)) {
        replace(name, contents);
      }
    }
    for (const auto& [name, print] : inventory_) {
      // The build finds its sources by pattern, so one that the course has dropped must not linger.
      const bool is_dropped = !files.contains(name) && !name.starts_with("solutions/");
      const Path path = folder_ / name;
      if (!is_dropped || !is_within(path, folder_) || !exists(path) || fingerprint(read_file(path)) != print) continue;
      remove(path);
      for (Path parent = path.parent_path(); std::filesystem::is_empty(parent); parent = parent.parent_path())
        remove(parent);
    }
    write_file(folder_ / inventory_name, dumped({{"schema", 1}, {"files", inventory}}));
  }

  std::size_t written = 0;
  Strings saved;
  Path backups;

 private:
  void write(const std::string& name, const std::string& contents) {
    place_file(folder_ / name, contents);
    ++written;
  }

  void replace(const std::string& name, const std::string& contents) {
    const std::string there = read_file(folder_ / name);
    const std::string as_written = inventory_.contains(name) ? inventory_.at(name) : "";
    if (there == contents || as_written == fingerprint(contents)) return;
    if (fingerprint(there) != as_written) {
      for (int i = 1; saved.empty() && (backups.empty() || exists(backups)); ++i) {
        backups = folder_ / fmt::format(".fftbook/backups/v1/updates/{:04}", i);
      }
      place_file(backups / name, there);
      saved.push_back(name);
    }
    write(name, contents);
  }

  Path folder_;
  Files inventory_;
};

}  // namespace

int init_command(Options& options, const Strings& arguments) {
  std::string name;
  std::string choice;
  options.text("DIR", name, "", "A new or empty folder, or an existing workbook");
  options.text("--solutions", choice, "all|none|LIST",
               "Those to release, such as 01-03 (needed for a new workbook; an existing one keeps what it has)");
  if (!options.parse(arguments)) return 0;
  if (name.empty()) throw Error("say where the workbook should go, as in ./fftbook init ../handout --solutions none");

  const Path folder = name;
  const bool is_update = exists(folder / inventory_name) || (exists(folder / "fftbook") && exists(folder / "chapters"));
  if (exists(folder) && !is_directory(folder)) throw Error(fmt::format("{} is a file, not a folder", name));
  if (is_within(root_folder(), folder) && is_update) throw Error("that is this workbook. Name another folder.");
  if (exists(folder) && !is_update) {
    for (const Path& path : std::filesystem::directory_iterator(folder)) {
      if (path.filename() == ".git") continue;
      throw Error(fmt::format("{} holds other files, and is not a workbook. Name a new or empty folder.", name));
    }
  }

  if (choice.empty() && !exists(folder / "chapters")) {
    throw Error(
        "say which solutions the new workbook gets: --solutions none for a class, --solutions all for yourself, or a "
        "list such as --solutions 01-04");
  }

  const std::vector<const Chapter*> course = course_chapters();
  const std::vector<const Chapter*> released = chapters_to_release(choice, folder, course);
  if (!choice.empty() && released.size() < course.size()) require_no_answers(folder, choice);
  Strings left_out;
  const Files files = course_files(course, released, &left_out);
  // With this in place, a run that is interrupted can be run again.
  if (!is_update) place_file(folder / inventory_name, dumped({{"schema", 1}, {"files", Json::object()}}));
  Update update(folder);
  update.apply(files);

  print_left_out(left_out, course);
  const std::string solutions = solutions_text(solutions_held(folder, false), course);
  if (!is_update) {
    fmt::print("Made a workbook with {} in {}\nTo begin, go there and run ./fftbook\n", solutions, name);
    return 0;
  }
  fmt::print("Wrote {} files in {}, and touched no exercise. It has {}.\n", update.written, name, solutions);
  if (!update.saved.empty()) {
    fmt::print("These had been edited. The edited copies are in {}\n{}", update.backups.string(),
               indent(join(update.saved, "\n"), "  "));
  }
  return 0;
}

}  // namespace fftbook::teach
