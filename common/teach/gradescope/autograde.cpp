// What runs inside a Gradescope autograder's container.

#include <fmt/format.h>

#include <algorithm>
#include <clocale>
#include <set>

#include "core/error.hpp"
#include "support/files.hpp"
#include "teach/commands.hpp"
#include "teach/exports/gradebook.hpp"
#include "teach/gradescope/container.hpp"
#include "teach/handouts/course_files.hpp"
#include "teach/marks/marker.hpp"
#include "teach/marks/verdicts.hpp"

namespace fftbook::teach {
namespace {

/// How far one chapter has come.
struct Attempt {
  std::optional<Json> verdict;   ///< It lacks the steps that have not been run.
  std::set<std::string> unsure;  ///< The steps that have yet to meet the private tests.
  bool has_fault = false;        ///< The machine failed, and the rest could not be run.
};

/// One step as Gradescope's test. Gradescope has no empty mark, so a step that could not be run here has no score and
/// no status, and says so in its name.
Json as_test(const Chapter& chapter, std::size_t index, const Scheme& scheme, const Json& grade,
             const Attempt& attempt) {
  const Step& rules = chapter.steps[index];
  const Json step = index < grade.at("steps").size() ? grade.at("steps")[index] : Json::object();
  const std::string status = step.value("status", "");
  const bool is_unsure = !step.empty() && is_earned(step) &&
                         attempt.unsure.contains(status == "superseded" ? rules.superseded_by : rules.name);
  const bool is_unfinished = !grade.at("file").is_null() && (step.empty() || is_unsure);
  Strings output = grade.at("notes");
  if (is_unfinished) {
    output.emplace_back(attempt.has_fault
                            ? "The grading machine stopped before it had a verdict. That is no mistake of yours."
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
  const bool passed = !step.empty() && is_earned(step) && !is_unsure;
  const double worth = scheme.worth(chapter, rules.name);
  test.update({{"score", passed ? worth : 0}, {"max_score", worth}, {"status", passed ? "passed" : "failed"}});
  return test;
}

class Autograder {
 public:
  Autograder(const Path& home, const Scheme& scheme, const Conditions& conditions, std::string visibility)
      : results_(home / "results/results.json"),
        scheme_(scheme),
        conditions_(conditions),
        visibility_(std::move(visibility)),
        submission_(read_submission("submission", {home / "submission"}, scheme.graded)) {
    write_results();
  }

  [[nodiscard]] bool has_private_tests() const {
    return std::ranges::any_of(submission_.files,
                               [&](const auto& each) { return marker(*each.first).has_private_tests(); });
  }

  void run_public_tests() {
    for_each_file([&](const Chapter& chapter, const std::string& source, Attempt& attempt) {
      const Marker tests = marker(chapter);
      for (const Step& step : chapter.steps) {
        if (tests.has_private_tests()) attempt.unsure.insert(step.name);
      }
      attempt.verdict = tests.mark(source, [&](const Json& so_far) {
        attempt.verdict = so_far;
        write_results();
      });
    });
  }

  void run_private_tests() {
    for_each_file([&](const Chapter& chapter, const std::string& source, Attempt& attempt) {
      if (!attempt.verdict) return;
      marker(chapter).mark_privately(source, *attempt.verdict, [&](const StepVerdict& step) {
        attempt.unsure.erase(step.name);
        write_results();
      });
    });
  }

 private:
  [[nodiscard]] Marker marker(const Chapter& chapter) const { return {chapter, conditions_, build_folder()}; }

  /// Stops at the deadline. A fault of the machine in one chapter does not stop the others.
  template <typename Work>
  void for_each_file(Work work) {
    for (const auto& [chapter, file] : submission_.files) {
      try {
        work(*chapter, file.source, attempts_[chapter]);
      } catch (const OutOfTime&) {
        break;
      } catch (const std::runtime_error& error) {
        // Gradescope shows this stream to the instructor alone.
        fmt::print(stderr, "Chapter {} was not graded: {}\n", chapter->number, error.what());
        attempts_[chapter].has_fault = true;
      }
      write_results();
    }
  }

  void write_results() {
    Json tests = Json::array();
    double score = 0;
    double unmarked = 0;
    for (const Chapter* chapter : scheme_.graded) {
      const Attempt& attempt = attempts_[chapter];
      const Json grade = chapter_grade(scheme_, *chapter, submission_, attempt.verdict);
      for (std::size_t i = 0; i < chapter->steps.size(); ++i) {
        Json& test = tests.emplace_back(as_test(*chapter, i, scheme_, grade, attempt));
        test["visibility"] = visibility_;
        score += test.value("score", 0.0);
        if (!test.contains("score")) unmarked += scheme_.worth(*chapter, chapter->steps[i].name);
      }
    }
    Strings notes = submission_.notes;
    if (unmarked > 0) {
      notes.insert(notes.begin(),
                   fmt::format("THIS SCORE IS NOT FINAL. Steps worth {} points could not be run here, and have no mark "
                               "yet. Each says why below. Submit again, or ask your instructor to grade them.",
                               format_points(unmarked)));
    }
    place_file(results_, dumped({{"score", score},
                                 {"output", join(notes, "\n")},
                                 {"extra_data", {{"unmarked_points", unmarked}}},
                                 {"tests", tests}}));
  }

  Path results_;
  const Scheme& scheme_;
  Conditions conditions_;
  std::string visibility_;
  Submission submission_;
  std::map<const Chapter*, Attempt> attempts_;
};

}  // namespace

int autograde_command(Options& options, const Strings& arguments) {
  const auto start = std::chrono::steady_clock::now();
  std::string top;
  bool prepare = false;
  options.text("DIR", top, "", "The folder that holds source/, submission/ and results/");
  options.flag("--prepare", prepare, "Build the tests, and grade nothing");
  if (!options.parse(arguments)) return 0;
  std::setlocale(LC_CTYPE, "C.UTF-8");

  const Path home = std::filesystem::absolute(top);
  const Json settings = Json::parse(read_file(home / "source/settings.json"));
  const Scheme scheme(settings.at("chapters"), settings.at("points"));
  ContainerSandbox sandbox(home);
  const Conditions conditions{
      .seed = settings.at("seed"), .extra_tests = home / "source/extra_tests", .sandbox = &sandbox};
  if (prepare) {
    for (const Chapter* chapter : scheme.graded) Marker(*chapter, conditions, build_folder()).prepare();
    return 0;
  }

  // Gradescope gives 0 to a run that reaches its timeout, whatever results.json holds by then.
  const auto stop_at = [&](double share) {
    const std::chrono::duration<double> timeout(60 * settings.value("timeout_minutes", default_timeout_minutes));
    sandbox.deadline = start + std::chrono::duration_cast<std::chrono::milliseconds>(share * timeout);
  };
  Autograder autograder(home, scheme, conditions, settings.at("visibility"));
  // All the runs that a student reads come first, so that none can print what a private test has left in /tmp.
  stop_at(autograder.has_private_tests() ? 0.55 : 0.85);
  autograder.run_public_tests();
  stop_at(0.85);
  autograder.run_private_tests();
  return 0;
}

}  // namespace fftbook::teach
