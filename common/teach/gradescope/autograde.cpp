// What runs inside a Gradescope autograder's container.

#include <fmt/format.h>

#include <set>

#include "teach/commands.hpp"
#include "teach/exports/gradebook.hpp"
#include "teach/gradescope/container.hpp"
#include "teach/marks/marker.hpp"
#include "teach/marks/verdicts.hpp"
#include "teach/stored.hpp"

namespace fftbook::teach {
namespace {

/// How far one chapter has come.
struct Attempt {
  Json verdict;                   ///< It lacks the steps that have not been run.
  std::set<std::string> pending;  ///< The steps that have yet to run the private tests.
  bool has_fault = false;         ///< The machine failed, and the rest could not be run.
};

/// One step as Gradescope's test. Gradescope has no empty mark, so a step that could not be run here has no score and
/// no status, and says so in its name.
Json as_test(const Chapter& chapter, std::size_t index, const Scheme& scheme, const Json& grade,
             const Attempt& attempt) {
  const Step& rules = chapter.steps[index];
  const Json step = index < grade.at("steps").size() ? grade.at("steps")[index] : Json::object();
  const std::string status = step.value("status", "");
  const bool is_pending = !step.empty() && is_earned(step) &&
                          attempt.pending.contains(status == "superseded" ? rules.superseded_by : rules.name);
  const bool is_unfinished = !grade.at("file").is_null() && (step.empty() || is_pending);
  Strings output = grade.at("notes");
  if (is_unfinished) {
    output.emplace_back(attempt.has_fault ? machine_fault_message
                                          : "The autograder's time ran out before it had finished with this step.");
  }
  if (!step.value("explanation", "").empty()) output.push_back(step.at("explanation"));
  if (!step.value("output", "").empty()) output.push_back("It printed:\n" + step.value("output", ""));

  Json test = {{"name", chapter.heading() + ": " + rules.name},
               {"number", fmt::format("{}.{}", chapter.number, index + 1)},
               {"output", join(output, "\n")}};
  if (status == "unavailable" || (status == "blocked" && grade.at("status") == "unavailable") ||
      (is_unfinished && attempt.has_fault)) {
    test["name"] = test["name"].get<std::string>() + " (no mark yet)";
    return test;
  }
  const bool passed = !step.empty() && is_earned(step) && !is_pending;
  const double worth = scheme.worth(chapter, rules.name);
  test.update({{"score", passed ? worth : 0}, {"max_score", worth}, {"status", passed ? "passed" : "failed"}});
  return test;
}

/// Gradescope's results.json, as far as the `attempts` have come.
Json results_of(const Scheme& scheme, const Submission& submission, std::map<const Chapter*, Attempt>& attempts,
                const Json& visibility) {
  Json tests = Json::array();
  double score = 0;
  double unmarked = 0;
  Strings notes = submission.notes;
  for (const Chapter* chapter : scheme.graded) {
    const Json grade = chapter_grade(scheme, *chapter, submission, attempts[chapter].verdict);
    if (grade.contains("needs_upgrade")) notes.push_back(chapter->heading() + ": " + grade.value("needs_upgrade", ""));
    for (std::size_t i = 0; i < chapter->steps.size(); ++i) {
      Json& test = tests.emplace_back(as_test(*chapter, i, scheme, grade, attempts[chapter]));
      test["visibility"] = visibility;
      score += test.value("score", 0.0);
      if (!test.contains("score")) unmarked += scheme.worth(*chapter, chapter->steps[i].name);
    }
  }
  if (unmarked > 0) {
    notes.insert(notes.begin(),
                 fmt::format("THIS SCORE IS NOT FINAL. Steps worth {} points could not be run here, and have no mark "
                             "yet. Each says why below. Submit again, or ask your instructor to grade them.",
                             format_points(unmarked)));
  }
  return {{"score", score},
          {"output", join(notes, "\n")},
          {"extra_data", {{"unmarked_points", unmarked}}},
          {"tests", tests}};
}

/// Writes results.json after every step, so that it is there whenever the run ends.
void grade_submission(const Path& home, const Json& settings, const Scheme& scheme,
                      const std::map<const Chapter*, Marker>& markers, const std::function<void(double)>& stop_at) {
  const Submission submission = read_submission({{"submission", {home / "submission"}}}, scheme.graded);
  std::map<const Chapter*, Attempt> attempts;
  const auto write_results = [&] {
    place_file(home / "results/results.json",
               dumped(results_of(scheme, submission, attempts, settings.at("visibility"))));
  };
  // It stops at that share of the timeout. A fault of the machine in one chapter does not stop the others.
  const auto for_each_file = [&](double share, const auto& work) {
    stop_at(share);
    for (const auto& [chapter, file] : submission.files) {
      try {
        work(markers.at(chapter), file, attempts[chapter]);
      } catch (const OutOfTime&) {
        break;
      } catch (const std::runtime_error& error) {
        // Gradescope shows this stream to the instructor alone.
        fmt::print(stderr, "Chapter {} was not graded: {}\n", chapter->number, error.what());
        attempts[chapter].has_fault = true;
      }
      write_results();
    }
  };
  bool has_private_tests = false;
  for (const auto& [chapter, file] : submission.files) {
    if (!markers.at(chapter).has_private_tests()) continue;
    has_private_tests = true;
    for (const Step& step : chapter->steps) attempts[chapter].pending.insert(step.name);
  }
  write_results();

  // All the runs that a student reads come first, so that none can print what a private test has left in /tmp.
  for_each_file(has_private_tests ? 0.55 : 0.85, [&](const Marker& marker, const Candidate& file, Attempt& attempt) {
    attempt.verdict = marker.mark(file, [&](const Json& so_far) {
      attempt.verdict = so_far;
      write_results();
    });
  });
  for_each_file(0.85, [&](const Marker& marker, const Candidate& file, Attempt& attempt) {
    if (attempt.verdict.is_null()) return;
    marker.mark_privately(file, attempt.verdict, [&](const StepVerdict& step) {
      attempt.pending.erase(step.name);
      write_results();
    });
  });
}

}  // namespace

int autograde_command(Options& options, const Strings& arguments) {
  const auto start = std::chrono::steady_clock::now();
  std::string top;
  bool prepare = false;
  options.text("DIR", top, "", "The folder that holds source/, submission/ and results/");
  options.flag("--prepare", prepare, "Build the tests, and grade nothing");
  if (!options.parse(arguments)) return 0;

  const Path home = std::filesystem::absolute(top);
  const Json settings = Json::parse(read_file(home / "source/settings.json"));
  const Scheme scheme(settings.at("chapters"), settings.at("points"));
  ContainerSandbox sandbox(home);
  const Conditions conditions{
      .seed = settings.at("seed"), .extra_tests = home / "source/extra_tests", .sandbox = &sandbox};
  std::map<const Chapter*, Marker> markers;
  for (const Chapter* chapter : scheme.graded) {
    Marker& marker = markers.try_emplace(chapter, *chapter, conditions, build_folder()).first->second;
    if (prepare) marker.prepare();
  }
  if (prepare) return 0;

  // Gradescope gives 0 to a run that reaches its timeout, whatever results.json holds by then.
  const std::chrono::duration<double> timeout(60 * settings.value("timeout_minutes", default_timeout_minutes));
  grade_submission(home, settings, scheme, markers, [&](double share) {
    sandbox.deadline = start + std::chrono::duration_cast<std::chrono::milliseconds>(share * timeout);
  });
  return 0;
}

}  // namespace fftbook::teach
