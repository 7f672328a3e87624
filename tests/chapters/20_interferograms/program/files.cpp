// What chapter 20's program reads and writes, and what it does when that goes wrong.

#include <algorithm>

#include "records.hpp"

namespace fftbook::interferogram_test {
namespace {

const Strings small{"--half-width", "60", "--size", "128", "--phase-half-width", "20"};

/// `count` different interferograms of 140 samples, end to end.
Values several(int count) {
  Values all;
  for (int row = 0; row < count; ++row) {
    const Values one = interferogram(140, 66 + row % 7, 0.17 + 0.01 * (row % 6));
    all.insert(all.end(), one.begin(), one.end());
  }
  return all;
}

Strings names_in(const std::string& folder) {
  Strings names;
  for (const Path& file : std::filesystem::directory_iterator(folder)) names.push_back(file.filename());
  std::ranges::sort(names);
  return names;
}

Outcome process(Strings arguments) {
  arguments.insert(arguments.end(), small.begin(), small.end());
  return run_program(chapter, arguments);
}

}  // namespace

TEST_CASE("a batch gives the same spectra however it is stored") {
  const Folder folder;
  const Values all = several(6);
  Values expected, by_columns(all.size()), tall(all.size());
  Strings singles;
  for (int row = 0; row < 6; ++row) {
    singles.push_back(folder.add(fmt::format("single/{}.txt", row),
                                 as_text({all.begin() + 140 * row, all.begin() + 140 * (row + 1)})));
    const Values spectrum = spectrum_of(singles.back(), small);
    expected.insert(expected.end(), spectrum.begin(), spectrum.end());
    for (int i = 0; i < 140; ++i) tall[6 * i + row] = by_columns[6 * i + row / 3 + 2 * (row % 3)] = all[140 * row + i];
  }
  const std::vector<float> floats(all.begin(), all.end());
  const auto check = [&](Strings arguments, const std::string& shape, double limit = 1e-14) {
    arguments.insert(arguments.end(), {"--out", folder.path("out.npy")});
    const Outcome outcome = process(arguments);
    REQUIRE_MESSAGE(outcome.succeeded(), outcome.err);
    CHECK(relative_difference(read_npy(folder.path("out.npy"), shape), expected) < limit);
  };
  check({folder.add("a.npy", as_npy(all, "2, 3, 140"))}, "2, 3, 65");
  check({folder.path("a.npy"), "--path", "pipeline"}, "2, 3, 65");
  check({folder.add("b.npy", as_npy(by_columns, "2, 3, 140", true))}, "2, 3, 65");
  check({folder.add("c.npy", as_npy(tall, "140, 6"))}, "6, 65");
  check({folder.add("d.bin", as_raw(all)), "--dtype", "float64", "--samples", "140"}, "6, 65");
  check({folder.add("e.f32", {reinterpret_cast<const char*>(floats.data()), 4 * floats.size()}), "--samples", "140"},
        "6, 65", 1e-5);
  check({folder.path("single")}, "6, 65");
}

TEST_CASE("a file of more than one batch is put together in order") {
  const Folder folder;
  const std::string file = folder.add("long.npy", as_npy(several(2520), "2520, 140"));
  REQUIRE(process({file, "--out", folder.path("out.npy"), "--threads", "3"}).succeeded());
  const Values spectra = read_npy(folder.path("out.npy"), "2520, 65");
  // The rows repeat after 42.
  CHECK(std::equal(spectra.begin() + 42 * 65, spectra.end(), spectra.begin()));
  CHECK(!std::equal(spectra.begin() + 65, spectra.end(), spectra.begin()));
}

TEST_CASE("bad files are named, the rest are processed, and the status says so") {
  const Folder folder;
  const std::string text = as_text(several(1)), npy = as_npy(several(3), "3, 140");
  folder.add("in/good.txt", text);
  folder.add("in/good.npy", npy);
  folder.add("in/cut.npy", npy.substr(0, npy.size() - 8));
  folder.add("in/cut.txt", text.substr(0, text.size() / 2));
  folder.add("in/notes.md", "These were measured on Tuesday.\n");
  folder.add("in/empty.txt", "");
  for (int run = 0; run < 2; ++run) {  // The second must not take the first one's results for inputs.
    const Outcome outcome =
        process({folder.path("in"), folder.path("absent.txt"), "--out", folder.path("in"), "--json"});
    CHECK(outcome.code == 1);
    for (const char* words :
         {"cut.npy: it is cut short", "cut.txt: it has", "notes.md: ", "empty.txt: it is empty", "absent.txt: "}) {
      CHECK_MESSAGE(contains(outcome.err, words), outcome.err);
    }
    const Json results = Json::parse(outcome.out);
    CHECK(results.at("failures").size() == 5);
    CHECK(results.at("spectra") == 4);
    CHECK(results.at("outputs") == Json{{{"file", folder.path("in/good.npy.spectrum.npy")}},
                                        {{"file", folder.path("in/good.txt.spectrum.csv")}}});
  }
  CHECK(refuses(chapter, {folder.path("in/cut.npy")}, "cut short"));
  CHECK(refuses(chapter, {folder.add("odd.f64", std::string(1000, 'x')), "--samples", "100"},
                "cut short, or --samples or --dtype is wrong"));
}

TEST_CASE("no input is overwritten, and a wrong call writes nothing") {
  const Folder folder;
  const std::string npy = as_npy(several(3), "3, 140"), file = folder.add("in.npy", npy);
  create_symlink(Path(file), folder.path("link.npy"));
  for (const std::string& out : {file, folder.path("./in.npy"), folder.path("link.npy")})
    CHECK(refuses(chapter, {file, "--out", out}, "would be overwritten"));
  CHECK(refuses(chapter, {file, folder.add("cut.npy", npy.substr(0, 200)), "--out", folder.path("cut.npy")},
                "would be overwritten"));
  CHECK(refuses(chapter, {file, "--out", folder.path("out.csv")}, "holds one spectrum"));
  CHECK(refuses(chapter, {file, "--out", folder.path("main.cpp")}, "ends in .csv or .npy"));
  CHECK(refuses(chapter, {file, "--half-width", "64", "--size", "64", "--out", folder.path("out.npy")},
                "does not fit in --size 64"));
  CHECK(refuses(chapter, {"--files", "400"}, "--workload DIR"));
  CHECK(read_file(file) == npy);
  CHECK(names_in(folder.path()) == Strings{"cut.npy", "in.npy", "link.npy"});
}

TEST_CASE("the made-up files do not outlast the program, however it ends") {
  const Folder folder;
  // It is ended once it has two files open in that folder. A shell's background job ignores SIGINT, so SIGKILL stands
  // in.
  const char* script = R"("$0" --files 3 --threads 1 &
    while kill -0 $! && [ $(ls -l /proc/$!/fd | grep -cF "$TMPDIR/") -lt 2 ]; do sleep 0.01; done
    kill -KILL $!; wait $!)";
  const std::string home = Path(folder.path("x")).parent_path();
  const Outcome outcome =
      run_process({.arguments = {"sh", "-c", script, program_of(chapter)}, .environment = {"TMPDIR=" + home}});
  CHECK(outcome.code == 128 + 9);
  CHECK(names_in(folder.path()).empty());
}

TEST_CASE("a full disk or an interruption leaves no half-written file, and an older one whole") {
  const Folder folder;
  const std::string file = folder.add("in.npy", as_npy(several(3000), "3000, 140")),
                    out = folder.add("out/spectra.npy", "older");
  const Outcome full =
      run_process({.arguments = {program_of(chapter), file, "--out", out}, .limits = {.file_bytes = 100'000}});
  CHECK(full.code == 1);
  CHECK(contains(full.err, "cannot write " + out));

  // It is killed once it has a file open in that folder.
  const char* script = R"("$0" "$1" --out "$2" --size 65536 --threads 1 &
    while kill -0 $! && ! ls -l /proc/$!/fd | grep -qF "${2%/*}/"; do :; done; kill -TERM $!; wait $!)";
  CHECK(run_process({.arguments = {"sh", "-c", script, program_of(chapter), file, out}}).code == 128 + 15);
  CHECK(names_in(folder.path("out")) == Strings{"spectra.npy"});
  CHECK(read_file(out) == "older");
}

}  // namespace fftbook::interferogram_test
