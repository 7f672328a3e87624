#include "copy.hpp"

using namespace fftbook;

namespace {

const std::string right_twiddle = "ch01::twiddle(k, 2 * half, direction)";
const std::string wrong_twiddle = "std::conj(ch01::twiddle(k, 2 * half, direction))";

bool is_installed(const std::string& program) { return run_process({.arguments = {program, "--version"}}).succeeded(); }

}  // namespace

TEST_CASE("a wrong call exits with 2 and names the cause") {
  const Copy copy;
  const std::pair<Strings, std::string> calls[] = {{{"chekc"}, "no command \"chekc\""},
                                                   {{"check", "77"}, "no chapter \"77\""},
                                                   {{"check", "4", "--step", "nope"}, "twiddles, stage, fft, accuracy"},
                                                   {{"check", "4", "--seed", "-1"}, "--seed"},
                                                   {{"check", "4", "--file", "absent.cpp"}, "absent.cpp"},
                                                   {{"check", "8", "--backend", "tpu"}, "--backend"},
                                                   {{"bench", "--library"}, "needs a chapter"},
                                                   {{"bench", "4", "--library"}, "chapters 14, 18 and 19"},
                                                   {{"bench", "14", "--library", "--solution"}, "cannot go with"},
                                                   {{"compare", "4", "--html", "mine.cpp"}, "--html"}};
  for (const auto& [arguments, cause] : calls) {
    const Outcome outcome = copy.run(arguments);
    CHECK(outcome.code == 2);
    CHECK(outcome.out.empty());
    CHECK(says(outcome.err, cause));
  }
}

TEST_CASE("a seed replays a verdict, and --step runs one step") {
  const Copy copy;
  copy.solve(ch04, right_twiddle, wrong_twiddle);
  const Outcome first = copy.run({"check", "04", "--step", "fft", "--seed", "5"});
  CHECK(first.code == 1);
  CHECK(first.out == copy.run({"check", ch04, "--step", "fft", "--seed", "5"}).out);
  CHECK(says(first.out, "Which way the circle turns"));
  CHECK_FALSE(contains(first.out, "\033"));
  CHECK(statuses(copy.json({"check", "4", "--step", "stage"})) == "passed");
}

TEST_CASE("hints come one at a time, for the first step that does not pass") {
  const Copy copy;
  copy.solve(ch04, "even - odd", "odd - even");
  CHECK(says(copy.run({"hint", "4"}).out, "stage · hint 1 of 3"));
  CHECK(says(copy.run({"hint", "4", "--step", "stage"}).out, "hint 2 of 3"));
  CHECK(says(copy.run({"hint", "4", "--step", "stage"}).out, "That is the last one"));
}

TEST_CASE("compare shows where the outputs part, and the solution's source only if asked") {
  const Copy copy;
  copy.solve(ch04, right_twiddle, wrong_twiddle);
  const Json comparison = copy.json({"compare", "4", "--diff"});
  CHECK(comparison.at("yours").at("status") == "failed");
  CHECK(comparison.at("solution").at("status") == "passed");
  CHECK(comparison.at("solution").at("times").size() >= 4);
  CHECK(comparison.at("conclusion").at("time") == "unknown");
  CHECK(comparison.at("solution").at("growth").get<double>() == doctest::Approx(1.15).epsilon(0.05));
  CHECK(comparison.at("partings").at(0).at("index") == 1);
  CHECK(says(comparison.at("diff"), "+ twiddles[k] = " + right_twiddle));

  if (skipped_without(is_installed("gnuplot"), "gnuplot")) return;
  const Outcome outcome = copy.run({"compare", "4", "--html", "page.html"});
  const std::string page = read_file(copy.path("page.html"));
  CHECK(outcome.code == 1);
  CHECK(contains(page, "<svg"));
  CHECK_FALSE(contains(page, " src="));
  CHECK_FALSE(contains(page + outcome.out, "twiddles[k]"));
}

TEST_CASE("compare shows the input of a case that fails") {
  const Copy copy;
  copy.solve(ch01, "sum += ", "sum -= ");
  const Json parting = copy.json({"compare", "1"}).at("partings").at(0);
  CHECK(parting.at("step") == "bin");
  CHECK_FALSE(parting.at("input").get<std::string>().empty());
}

TEST_CASE("compare gives the emulator's counts for a CUDA chapter") {
  if (skipped_without(has_emulator(), "the emulator")) return;
  const Copy copy;
  const std::string other = FFTBOOK_ROOT "/tests/chapters/08_shared_memory/answers/stockham.cu";
  const Json comparison = copy.json({"compare", "8", "--file", other, "--no-sandbox", "--backend", "emulator"});
  CHECK(comparison.at("status") == "passed");
  CHECK(comparison.at("solution").at("counts").at("global_bytes_read") == 2 * 1024 * 8);
  CHECK(comparison.at("yours").at("counts").at("launches") == 1);
}

TEST_CASE("bench times right code against its peer, and refuses to time wrong code") {
  const Copy copy;
  const Json row = copy.json({"bench", "4", "--solution", "--quick"}).at("rows").at(0);
  CHECK(row.at("peer") == "fftw");
  CHECK(row.at("speedup") == doctest::Approx(row.at("peer_seconds").get<double>() / row.at("seconds").get<double>()));
  copy.solve(ch04, right_twiddle, wrong_twiddle);
  CHECK(copy.json({"bench", "4", "--quick"}).at("rows").empty());
}

TEST_CASE("run passes its flags on, and names the step that is missing") {
  const Copy copy;
  CHECK(copy.json({"run", "1", "--solution", "--", "--max-n", "256"}).at("chapter") == "01");
  const Outcome outcome = copy.run({"run", "1"});
  CHECK(outcome.code == 1);
  CHECK(says(outcome.err, "not written"));
}

TEST_CASE("debug stops in the student's function, at the smallest failing case") {
  if (skipped_without(is_installed("gdb"), "gdb")) return;
  const Copy copy;
  copy.solve(ch04, right_twiddle, wrong_twiddle);
  Command debug = copy.command({"debug", "4"});
  debug.input = "print twiddles._M_extent._M_extent_value\nquit\n";
  const std::string transcript = run_process(debug).out;
  CHECK(says(transcript, "Breakpoint 2, fftbook::ch04::stage_twiddles"));
  CHECK(says(transcript, "$1 = 2"));
}

TEST_CASE("watch sees a save by rename, and offers the next chapter") {
  const Copy copy;
  const std::string student = R"(
    wait_for() { until grep -qs "$1" log; do sleep 0.1; done; }
    cd "$0"
    { wait_for "check again"
      cp solutions/01_naive_dft/naive_dft.cpp saved && mv saved chapters/01_naive_dft/naive_dft.cpp
      wait_for "go on to 02"; echo
      wait_for "Watching chapters/02"; echo q
    } | "$@" >log)";
  Command watch = copy.command({"watch"});
  watch.arguments.insert(watch.arguments.begin(), {"sh", "-c", student, copy.path()});
  watch.limits.wall_seconds = 120;
  CHECK(run_process(watch).ending == Ending::exited);
  CHECK(says(read_file(copy.path("log")), "Every step passes"));
}
