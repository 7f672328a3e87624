// The pictures and files that chapter 05's program makes.
#include "spectra.hpp"

namespace fftbook::spectrum_test {
namespace {

std::string tone_table(const std::string& heading) {
  return table(heading + "\n", 256, [](int n) { return fmt::format("{}\t{}", n / 64.0, 2 * sine(1.0 / 8, n)); });
}

}  // namespace

TEST_CASE("spectrum: --out holds every bin") {
  const Folder folder;
  REQUIRE(run({"-", "--out", folder.path("out.csv")}, tone_table("t (s)\tu")).succeeded());
  const Strings lines = split_lines(read_file(folder.path("out.csv")));
  REQUIRE(lines.size() == 1 + 129);
  CHECK(lines[0] == "frequency (Hz),amplitude");
  CHECK(lines[1 + 32] == "8,2");
  CHECK(lines[1 + 33] == "8.25,1");
  CHECK(lines.back().starts_with("32,"));
}

TEST_CASE("spectrum: --out never replaces the recording") {
  const Folder folder;
  const std::string text = tone_table("t (s)\tu");
  const std::string input = folder.add("in.csv", text);
  std::filesystem::create_symlink(input, folder.path("link.csv"));
  for (const std::string& out : {input, folder.path("./in.csv"), folder.path("link.csv")}) {
    CHECK(contains(refusal({input, "--out", out}), "would overwrite the recording"));
  }
  const Outcome redirected = run_process({.arguments = {"sh", "-c", R"("$0" - --out "$1" <"$1")", program, input}});
  CHECK(contains(redirected.err, "would overwrite the recording"));
  CHECK(read_file(input) == text);
  CHECK(contains(refusal({input, "--out", folder.path("out.txt")}), ".csv"));
}

TEST_CASE("spectrum: the terminal's spectrogram follows a change of pitch") {
  const std::string text = table("", 8000, [](int n) { return sine(n < 4000 ? 0.1 : 0.4, n); });
  const std::string shown = run({"-", "--spectrogram"}, text).out;
  REQUIRE(contains(shown, "How the spectrum changes"));
  Strings dark = split_lines(shown.substr(shown.find("How the spectrum changes")));
  std::erase_if(dark, [](const std::string& line) { return !contains(line, "████████"); });
  REQUIRE(dark.size() == 2);
  CHECK(dark[0].find("████████") > dark[1].find("████████") + 28);
}

TEST_CASE("spectrum: plots, also of the shortest and the flattest signals") {
  const Folder folder;
  const std::string plot = folder.path("plot.svg");
  CHECK(run({"--spectrogram", "--plot", plot}).succeeded());
  CHECK(contains(read_file(plot), "How the spectrum changes"));
  CHECK(run({"-", "--plot", plot}, "1.5\n2.5\n").succeeded());
  CHECK(run({"-", "--spectrogram", "--plot", plot}, table("", 32, [](int) { return 0; })).succeeded());
  CHECK(run({"--spectrogram", "--max-frequency", "1e-9", "--plot", plot}).succeeded());
  CHECK(run({"--spectrogram", "--max-frequency", "1e99", "--plot", folder.path("plot.png")}).succeeded());
  CHECK(read_file(folder.path("plot.png")).starts_with("\x89PNG"));
}

TEST_CASE("spectrum: names stay text") {
  const Folder folder;
  const std::string witness = folder.path("ran");
  for (const std::string& name : Strings{"`touch " + witness + "`", "'.system('touch " + witness + "').'",
                                         "a\".system(\"touch " + witness + "\").\"", "<script>x</script>", "=1+1",
                                         "a;=1,=2", "a&#x0;&b", "a]]>b", "@x\\", "a\x1B[2Jb"}) {
    CAPTURE(name);
    // The first heading gives the unit of frequency, and the second the name of the signal.
    const std::string input =
        folder.add(replace_all(name, "/", "_"), tone_table(fmt::format("place ({0})\t{0}", name)));
    const Outcome outcome = run({input, "--time-column", "1", "--spectrogram", "--plot", folder.path("plot.svg"),
                                 "--out", folder.path("out.csv")});
    REQUIRE_MESSAGE(outcome.succeeded(), outcome.err);
    CHECK_FALSE(std::filesystem::exists(witness));
    CHECK_FALSE(contains(outcome.out + outcome.err, "\x1B"));
    const std::string svg = read_file(folder.path("plot.svg"));
    for (const std::string markup : {"<script", "&#x0;", "&b", "]]>b"}) CHECK_MESSAGE(!contains(svg, markup), markup);

    const std::string heading = split_lines(read_file(folder.path("out.csv"))).at(0);
    CHECK(heading.starts_with("frequency ("));
    CHECK(heading.substr(heading.find_first_of(",;\t\"")) == ",amplitude");
  }
}

}  // namespace fftbook::spectrum_test
