// Holds the model to the times that an H100 took, with no card. It prints each case.

#include <doctest/doctest.h>

#include <cstdlib>

#include "course/setup.hpp"
#include "profile/profile.hpp"
#include "profile/score.hpp"
#include "profile/steps.hpp"
#include "support/files.hpp"
#include "support/skip.hpp"

using namespace fftbook;
using namespace fftbook::catalogue;

namespace {

/// With FFTBOOK_FITTED set, it scores the answers that the model was fitted to in place of those that are held out.
const bool held_out = std::getenv("FFTBOOK_FITTED") == nullptr;

/// A solution's finding has to be named in the section of the lesson that it points to.
void check_lesson_covers(const Chapter& chapter, const ProfileRow& row) {
  const std::string lesson = read_file(chapter.lesson());
  for (const Finding& finding : row.findings) {
    if (finding.gain <= 1.3 || row.work.audience != Audience::profile) continue;
    const std::size_t start = lesson.find("# " + finding.section + "\n");
    REQUIRE(start != std::string::npos);
    const bool is_named = contains(lesson.substr(start, lesson.find("\n## ", start) - start), "`" + finding.id + "`");
    CHECK_MESSAGE(is_named, chapter.number, ", ", row.work.name, " at ", row.work.n, ": ", finding.id, " on line ",
                  finding.line, " gains ", finding.gain, ", in ", finding.section);
  }
}

/// A step that only calls other steps has no counts of its own, but it is still on the way to theirs.
void check_steps_are_counted(const Profile& profile) {
  std::set<const Step*> reached;
  for (const ProfileRow& row : profile.rows) {
    for (const CallCosts& call : row.work.calls) {
      std::string functions = call.place.functions;
      for (const LineCosts& line : call.lines) functions += line.place.functions;
      for (const std::string& function : split_lines(functions)) reached.insert(step_among(*profile.chapter, function));
    }
  }
  for (const Step& step : profile.chapter->steps) {
    // Chapter 16's tuner and chapter 24's tables run on the host, and ask nothing of the card.
    if (!step.checks.empty() || step.name == "tuner" || step.function == "rader_slots") continue;
    CHECK_MESSAGE(reached.contains(&step), profile.chapter->number, " ", step.name);
  }
}

}  // namespace

TEST_CASE("each solution has counts for every step, and no large finding that its lesson leaves out") {
  const ProfileOptions options{.card = load_card("h100"), .choice = {{Audience::profile, Audience::counts}}};
  std::vector<Profile> profiles;
  for (const Chapter& chapter : chapters()) {
    if (skipped_without(why_unavailable(chapter, Backend::cpu).empty() && missing_packages({"valgrind"}).empty(),
                        "Valgrind, OpenMP and MPI"))
      continue;
    prepare_to_profile(chapter, options);
    profiles.push_back({&chapter});
  }
  in_parallel(profiles.size(), [&](std::size_t i) {
    profiles[i] = make_profile(*profiles[i].chapter, solution_of(*profiles[i].chapter), options);
  });
  for (const Profile& profile : profiles) {
    REQUIRE_MESSAGE(profile.status == Status::passed, profile.chapter->number, ": ", profile.message);
    check_steps_are_counted(profile);
    for (const ProfileRow& row : profile.rows) check_lesson_covers(*profile.chapter, row);
  }
}

TEST_CASE("predictions and findings agree with the recorded times") {
  const CardModel card = load_card("h100");
  std::vector<Answer> answers = all_answers();
  const auto is_solution = [](const Answer& answer) { return answer.subject.kind == "solution"; };
  std::erase_if(answers, [&](const Answer& each) {
    return !is_solution(each) && (each.planted.edits.empty() || each.is_held_out != held_out);
  });
  for (const Answer& answer : answers) {
    if (is_solution(answer)) prepare_model(*answer.chapter);
  }
  std::vector<Collection> costs(answers.size());
  in_parallel(answers.size(), [&](std::size_t i) {
    // The solutions' costs for this choice have been kept by the test above.
    const WorkloadChoice choice =
        is_solution(answers[i]) ? WorkloadChoice{{Audience::profile, Audience::counts}} : WorkloadChoice();
    costs[i] = collect(*answers[i].chapter, answers[i].subject, card, choice);
  });
  for (std::size_t i = 0; i < answers.size(); ++i)
    REQUIRE_MESSAGE(costs[i].status == Status::passed, answers[i].name, ": ", costs[i].message);

  const Score result = score(answers, costs, card, held_out);
  CHECK(result.errors.size() >= 120);
  CHECK(result.error_at(0.5) <= 0.12);
  CHECK(result.error_at(0.9) <= 0.30);
  CHECK(result.pairs_ranked >= 0.95 * result.pairs);
  CHECK(result.slow_cases_explained >= 0.9 * result.slow_cases);
}
