// Each command that the README, a lesson or a brief prints, run as it is written but at a small size.

#include <algorithm>
#include <cmath>

#include "cli/copy.hpp"
#include "programs/programs.hpp"

using namespace fftbook;

namespace {

/// The lines of a page's shell listings, without their comments, and then the other commands in its sentences.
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
  for (const std::string& quoted : split(read_file(page), '`')) {
    const bool is_command = quoted.starts_with("./fftbook ") || quoted.starts_with("FFTBOOK_FULL=1 ./fftbook ");
    if (is_command && std::ranges::count(commands, quoted) == 0) commands.push_back(quoted);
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
  if (number == "25") arguments.insert(arguments.end(), {"--n", "16"});
  if (!contains("05 11 20 22 24 25", number) && std::ranges::count(arguments, "--max-n") == 0)
    arguments.insert(arguments.end(), {"--max-n", number == "16" ? "4096" : number == "19" ? "16" : "256"});
  if (std::ranges::count(arguments, "photo.jpg") > 0) {
    // Any picture that the line before has written will do.
    copy_file(*std::filesystem::directory_iterator(copy.path("pictures")), copy.path("photo.jpg"));
  }
  return run_process({.arguments = arguments});
}

/// There is no Slurm here, so the job's script is run as Slurm would run it, but on this machine and a small cube.
Outcome run_for_cluster(const Copy& copy, const std::string& line) {
  const std::string sbatch = R"(sbatch() { sed 's/--max-n 1024/--max-n 16/' "$1" | bash; })";
  return run_process({.arguments = {"env", "--chdir", copy.path(), "bash", "-c", sbatch + "\n" + line},
                      .environment = {"OMPI_ALLOW_RUN_AS_ROOT=1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
                                      "CMAKE_BUILD_PARALLEL_LEVEL=2"}});
}

/// The files that a student brings to chapters 05 and 22, and what the copy lacks of a checkout.
void furnish(const Copy& copy) {
  std::string table = "time,angle\n", sound;
  for (int i = 0; i < 8000; ++i) {
    table += std::to_string(i) + "," + std::to_string(std::sin(i)) + "\n";
    sound += static_cast<char>(128 + static_cast<int>(100 * std::sin(i)));
  }
  copy.add("pendulum.csv", table);
  // One second, of one channel of 8 bits.
  using namespace std::string_literals;
  copy.add("note.wav",
           "RIFF\x64\x1f\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x40\x1f\0\0\1\0\x08\0data\x40\x1f\0\0"s + sound);
  using enum std::filesystem::copy_options;
  for (const char* part : {"CMakeLists.txt", "common", "docs", "tests"})
    std::filesystem::copy(Path(FFTBOOK_ROOT) / part, copy.path(part), recursive | skip_existing);
}

void check_command(Copy& copy, const std::string& line) {
  CAPTURE(line);
  // CI runs these two itself, on the way to this test.
  if (line == "./fftbook test" || line == "./fftbook book") return;
  // The tests of the medals run this one.
  if (line.starts_with("./fftbook challenge ") && split(line, ' ').size() == 3) {
    CHECK(exists(Path(copy.path("chapters/" + folder_of(split(line, ' ').back()) + "/challenge/challenge.json"))));
    return;
  }
  if (line.starts_with("cmake ") || line.starts_with("sbatch ")) {
    const Outcome outcome = run_for_cluster(copy, line);
    CHECK_MESSAGE(outcome.succeeded(), outcome.out, outcome.err);
    return;
  }
  Strings words = split(line, ' ');
  const Strings usual = copy.environment;
  for (; contains(words.front(), "="); words.erase(words.begin())) copy.environment.push_back(words.front());
  REQUIRE(words.front() == "./fftbook");
  words.erase(words.begin());
  // The first never ends, and the others are only named. tests/cli puts all three through their paces.
  if (words.size() == 1 && contains("watch init grade", words.front())) words.emplace_back("--help");
  const std::string command = words.empty() ? "" : words.front();
  const bool is_bench = command == "bench";
  if (is_bench && words.at(1) != "--solution") words.emplace_back("--quick");
  const bool is_experiment = command == "run" && !contains(line, "--challenge");
  const Outcome outcome = is_experiment ? run_experiment(copy, words) : copy.run(words);
  copy.environment = usual;
  const bool lacks_gpu = is_bench && outcome.code == 2 && contains(outcome.out, "GPU") && !has_gpu();
  CHECK_MESSAGE((outcome.succeeded() || lacks_gpu), outcome.out, outcome.err);
}

void check_pages(const Path& folder) {
  Copy copy;
  furnish(copy);
  for (const Strings& parts : {all_chapters(), all_challenges()}) {
    for (const std::string& part : parts) copy.solve(part);
  }
  for (const char* name : {"README.md", "challenge/README.md"}) {
    const Path page = FFTBOOK_ROOT / folder / name;
    if (!exists(page)) continue;
    const Strings commands = commands_in(page);
    CHECK_MESSAGE(!commands.empty(), page.string());
    for (const std::string& line : commands) check_command(copy, line);
  }
}

}  // namespace

TEST_CASE("every command in the README, the lessons and the briefs works") {
  SUBCASE(".") { check_pages("."); }
  for (const std::string& chapter : all_chapters()) {
    const std::string folder = "chapters/" + chapter;
    SUBCASE(folder.c_str()) { check_pages(folder); }
  }
}
