// Every chapter's program runs its experiment at a small size, and the lessons' worked examples are what it prints.

#include <map>

#include "programs.hpp"

using namespace fftbook;

namespace {

Outcome run_small(const std::string& chapter, Strings arguments) {
  const Folder folder;
  const std::map<std::string, Strings> unusual{{"05", {}},
                                               {"16", {"--max-n", "4096"}},
                                               {"11", {}},
                                               {"18", {"--max-n", "64", "--out", folder.path()}},
                                               {"19", {"--max-n", "16", "--ranks", "2"}},
                                               {"20", {"--files", "1"}},
                                               {"22", {}},
                                               {"24", {"--n", "1001"}},
                                               {"25", {"--n", "16", "--time", "0.5", "--out", folder.path()}}};
  const auto found = unusual.find(chapter.substr(0, 2));
  const Strings small = found != unusual.end() ? found->second : Strings{"--max-n", "256"};
  arguments.insert(arguments.end(), small.begin(), small.end());
  return run_program(chapter, arguments);
}

/// Those that are built. Without Boost.Context, the CUDA chapters are not.
Strings all_chapters() {
  Strings names;
  for (const Path& home : std::filesystem::directory_iterator(FFTBOOK_ROOT "/chapters")) {
    if (!skipped_without(is_built(home.filename()), "the program of " + home.filename().string()))
      names.push_back(home.filename());
  }
  REQUIRE(names.size() >= 5);
  return names;
}

void check_worked_example(const std::string& chapter, const Strings& columns) {
  if (skipped_without(is_built(chapter), "the program of " + chapter)) return;
  const std::string lesson = read_file(FFTBOOK_ROOT "/chapters/" + chapter + "/README.md");
  const Json example = Json::parse(run_small(chapter, {"--json"}).out).at("example");
  REQUIRE(example.size() >= 3);
  for (const Json& row : example) {
    std::string line = "|";
    for (const std::string& column : columns) {
      const Json& cell = row.at(column);
      line += " " + (cell.is_string() ? cell.get<std::string>() : std::to_string(cell.get<int>())) + " |";
    }
    CHECK_MESSAGE(contains(lesson, line), chapter << " lacks the row " << line);
  }
}

}  // namespace

TEST_CASE("every program validates its results, reports them as JSON and draws them") {
  const bool can_plot = !skipped_without(run_process({.arguments = {"gnuplot", "--version"}}).succeeded(), "gnuplot");
  for (const std::string& chapter : all_chapters()) {
    CAPTURE(chapter);
    const Folder folder;
    Strings arguments{"--json", "--seed", "11"};
    if (can_plot) arguments.insert(arguments.end(), {"--plot", folder.path("plot.svg")});
    const Outcome outcome = run_small(chapter, arguments);
    REQUIRE_MESSAGE(outcome.succeeded(), outcome.err);
    const Json results = Json::parse(outcome.out);
    CHECK(results.at("schema") == 1);
    CHECK(results.at("chapter") == chapter.substr(0, 2));
    CHECK(results.at("seed") == 11);
    if (can_plot) CHECK(contains(read_file(folder.path("plot.svg")), "</svg>"));
  }
}

TEST_CASE("results that cannot be written are an error") {
  const Outcome outcome =
      run_process({.arguments = {"sh", "-c", "exec \"$0\" --max-n 256 >/dev/full", program_of("03_bit_reversal")}});
  CHECK(outcome.code == 2);
  CHECK(contains(outcome.err, "No space left on device"));
}

TEST_CASE("every program refuses a bad call, and names the cause") {
  for (const std::string& chapter : all_chapters()) {
    CAPTURE(chapter);
    for (const Strings& bad : {Strings{"--max-n", "100"}, Strings{"--plot", "main.cpp"}, Strings{"--frobnicate"}}) {
      Strings arguments{program_of(chapter)};
      arguments.insert(arguments.end(), bad.begin(), bad.end());
      const Outcome outcome = run_process({.arguments = arguments});
      CHECK(outcome.code == 2);
      CHECK(contains(outcome.err, bad.front()));
    }
  }
}

TEST_CASE("the lessons' tables at N = 8 are the programs'") {
  check_worked_example("02_recursive_fft", {"k", "even", "odd", "turned", "sum", "difference"});
  check_worked_example("03_bit_reversal", {"index", "binary", "backwards", "reversed"});
  check_worked_example("04_danielson_lanczos", {"index", "permuted", "half_1", "half_2", "half_4"});
  check_worked_example("10_stockham", {"index", "x", "stage_1", "stage_2", "stage_3"});
  check_worked_example("12_real_input", {"k", "packed", "even", "odd", "bin"});
  check_worked_example("13_bluestein", {"k", "linear", "circular"});
  check_worked_example("18_multidimensional", {"row", "column", "x", "rows", "both"});
  check_worked_example("19_mpi", {"to", "x", "y", "z", "count", "offset"});
  check_worked_example("20_interferograms", {"i", "sample", "centred", "offset", "windowed", "place"});
  check_worked_example("22_spectrogram", {"m", "frame", "bin_0", "bin_1", "bin_2"});
}

TEST_CASE("chapter 11's lesson shows what the generator writes") {
  const Json results = Json::parse(run_small("11_butterfly_generator", {"--radix", "2", "--json"}).out);
  CHECK(contains(read_file(FFTBOOK_ROOT "/chapters/11_butterfly_generator/README.md"),
                 results.at("code").get<std::string>()));
}

TEST_CASE("chapter 14's program saves its plans, uses them again, and says when it cannot") {
  const Folder folder;
  const auto plan = [&] {
    const Outcome outcome = run_small("14_simd", {"--n", "360", "--plans", folder.path("plans.json"), "--json"});
    REQUIRE_MESSAGE(outcome.succeeded(), outcome.err);
    return Json::parse(outcome.out);
  };
  const Json first = plan();
  const std::string saved = read_file(folder.path("plans.json"));
  CHECK(plan().at("plans").at(0).at("recipe") == first.at("plans").at(0).at("recipe"));
  CHECK(read_file(folder.path("plans.json")) == saved);

  folder.add("plans.json", saved.substr(0, saved.size() / 2));
  CHECK(contains(plan().at("warnings").at(0).get<std::string>(), "is ignored: it is damaged"));
}
