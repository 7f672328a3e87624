// Each command that the README or a lesson prints, run as it is written but at a small size.

#include <algorithm>

#include "cli/copy.hpp"
#include "programs/programs.hpp"

using namespace fftbook;

namespace {

/// The lines of a page's shell listings, without their comments.
Strings commands_in(const Path& page) {
  Strings commands;
  bool in_listing = false;
  for (const std::string& line : split_lines(read_file(page))) {
    if (line.starts_with("```")) {
      in_listing = line == "```sh";
    } else if (in_listing) {
      commands.push_back(trim(line.substr(0, line.find('#'))));
    }
  }
  return commands;
}

std::string folder_of(const std::string& number) {
  const Strings chapters = all_chapters();
  const auto found = std::ranges::find_if(chapters, [&](const std::string& name) { return name.starts_with(number); });
  REQUIRE(found != chapters.end());
  return *found;
}

/// By the program that is built already, since compiling it again for each line would take minutes.
Outcome run_experiment(const Copy& copy, const Strings& words) {
  const std::string& number = words.at(1);
  Strings arguments{"env", "--chdir", copy.path(), program_of(folder_of(number))};
  const auto dashes = std::ranges::find(words, "--");
  if (dashes != words.end()) arguments.insert(arguments.end(), dashes + 1, words.end());
  const auto files = std::ranges::find(arguments, "--files");
  if (files != arguments.end()) files[1] = "1";
  if (!contains("05 11 20", number) && std::ranges::count(arguments, "--max-n") == 0)
    arguments.insert(arguments.end(), {"--max-n", number == "16" ? "4096" : number == "19" ? "16" : "256"});
  if (std::ranges::count(arguments, "photo.jpg") > 0) {
    // Any picture that the line before has written will do.
    copy_file(*std::filesystem::directory_iterator(copy.path("pictures")), copy.path("photo.jpg"));
  }
  return run_process({.arguments = arguments});
}

void check_command(const Copy& copy, const std::string& line) {
  CAPTURE(line);
  // The first three are running this test or have tests of their own, and the last two are for a cluster.
  if (line == "./fftbook" || line == "./fftbook test" || line == "./fftbook book" || line.starts_with("cmake ") ||
      line.starts_with("sbatch "))
    return;
  Strings words = split(line, ' ');
  REQUIRE(words.front() == "./fftbook");
  words.erase(words.begin());
  const bool is_bench = words.front() == "bench";
  if (is_bench && words.at(1) != "--solution") words.emplace_back("--quick");
  const Outcome outcome = words.front() == "run" ? run_experiment(copy, words) : copy.run(words);
  const bool lacks_gpu = is_bench && outcome.code == 2 && contains(outcome.out, "GPU") && !has_gpu();
  CHECK_MESSAGE((outcome.succeeded() || lacks_gpu), outcome.out, outcome.err);
}

}  // namespace

TEST_CASE("every command in the README and the lessons works") {
  const Copy copy;
  for (const std::string& chapter : all_chapters()) copy.solve(chapter);
  for (const std::string& line : commands_in(FFTBOOK_ROOT "/README.md")) check_command(copy, line);
  for (const std::string& chapter : all_chapters()) {
    const Strings commands = commands_in(copy.path("chapters/" + chapter + "/README.md"));
    CHECK_MESSAGE(!commands.empty(), chapter);
    for (const std::string& line : commands) check_command(copy, line);
  }
}
