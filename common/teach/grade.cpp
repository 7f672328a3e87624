#include <fmt/format.h>

#include <algorithm>
#include <clocale>
#include <thread>

#include "check/sandbox/sandbox.hpp"
#include "core/error.hpp"
#include "course/setup.hpp"
#include "support/output/terminal.hpp"
#include "support/scratch.hpp"
#include "teach/commands.hpp"
#include "teach/exports/gradebook.hpp"
#include "teach/exports/publish.hpp"
#include "teach/marks/earlier_grades.hpp"
#include "teach/marks/marker.hpp"
#include "teach/marks/pool.hpp"
#include "teach/marks/verdicts.hpp"

namespace fftbook::teach {
namespace {

/// The flags that hold for one run only.
struct RunFlags {
  std::string out;
  std::string only;
  std::size_t jobs = std::max(1U, std::thread::hardware_concurrency());
  bool replace = false;
  bool no_sandbox = false;

  explicit RunFlags(Options& options) {
    options.text("--out", out, "DIR", "Where the grades and the feedback go");
    options.text("--only", only, "STUDENT", "Grade this student again, and keep the others' grades");
    options.count("--jobs", jobs, 1, 1024, "How many files to grade at once");
    options.flag("--replace", replace, "Go on though chapters, students or files that have marks are left out");
    options.flag("--no-sandbox", no_sandbox, "Run the submissions with your own rights, outside bubblewrap");
  }
};

void require_sandbox(const Sandbox& sandbox) {
  try_to_provide({"bwrap"});
  const std::string obstacle = sandbox.obstacle();
  if (obstacle.empty()) return;
  throw Error(obstacle +
              "\nSubmissions are not trusted, so nothing was graded.\n"
              "On a machine that you can throw away, add --no-sandbox. docs/teaching.md says what that risks.");
}

const Student& find_student(const ClassList& list, const std::string& wanted) {
  const Student* found = nullptr;
  for (const Student& student : list.students) {
    if (student.id == wanted) return student;
    if (student.name != wanted && (!student.submission || student.submission->origin != wanted)) continue;
    if (found != nullptr) throw Error(fmt::format("--only: {} could be {} or {}", wanted, found->id, student.id));
    found = &student;
  }
  if (found == nullptr)
    throw Error(fmt::format("--only: there is no student \"{}\". Give a name from grades.csv.", wanted));
  return *found;
}

Json mark_file(const Marker& marker, const Candidate& file, bool shows_private_failures) {
  Json verdict = marker.mark(file.source);
  marker.mark_privately(file.source, verdict, [&](const StepVerdict& step) {
    if (!shows_private_failures || step.status == Status::passed) return;
    fmt::print("\nFor you alone, from the private tests of {}, step {}:\n{}", file.path, step.name,
               paragraph(printable(explain(step))));
  });
  verdict["hides_private_tests"] = true;
  return verdict;
}

/// Reaches the verdicts that `marks` lacks, or all of `only`'s. Returns the edition of each chapter's tests.
std::map<const Chapter*, std::string> mark_class(const ClassList& list, const Student* only, const Scheme& scheme,
                                                 const Conditions& conditions, const Marks& marks, std::size_t workers,
                                                 const std::function<void()>& on_ready) {
  const ScratchFolder home(scratch_root());
  std::map<const Chapter*, Marker> markers;
  std::map<const Chapter*, std::string> editions;
  std::vector<std::pair<const Student*, const Chapter*>> jobs;
  for (const Chapter* chapter : scheme.graded) {
    Marker& marker = markers.try_emplace(chapter, *chapter, conditions, home.path()).first->second;
    const std::string& edition = editions[chapter] = marker.edition();
    const std::size_t before = jobs.size();
    for (const Student& student : list.students) {
      if (!student.submission || !student.submission->files.contains(chapter)) continue;
      const std::optional<Json> verdict = marks.find(student, *chapter, edition);
      if (only != nullptr ? &student == only : !verdict || !is_settled(*verdict)) jobs.emplace_back(&student, chapter);
    }
    if (jobs.size() > before) marker.prepare();
  }
  on_ready();

  fmt::print("Grading {} files, with seed {}.\n", jobs.size(), conditions.seed);
  run_in_parallel(jobs.size(), workers, [&](std::size_t i) {
    const auto [student, chapter] = jobs[i];
    try {
      marks.store(*student, *chapter, editions.at(chapter),
                  mark_file(markers.at(chapter), student->submission->files.at(chapter), only != nullptr));
    } catch (const std::exception& error) {
      throw Error(fmt::format("Chapter {} of {} was not graded: {}", chapter->number, student->id, error.what()));
    }
  });
  return editions;
}

/// The student's entry in grades.json. With no `editions`, a verdict counts whichever tests reached it.
Json grade_of(const Student& student, const Scheme& scheme, const Marks& marks, const GradeSettings& settings,
              std::map<const Chapter*, std::string> editions) {
  Json grades;
  for (const Chapter* chapter : scheme.graded) {
    const bool has_file = student.submission && student.submission->files.contains(chapter);
    std::optional<Json> verdict = has_file ? marks.find(student, *chapter, editions[chapter]) : std::nullopt;
    if (verdict && !verdict->contains("hides_private_tests") && !settings.extra_tests.empty())
      withhold_reasons(*verdict);
    grades[chapter->number] = chapter_grade(scheme, *chapter, student.submission, verdict);
  }
  return student_grade(scheme, student, grades);
}

/// What is neither a submission nor for a submission to read.
std::vector<Path> instructors_files(const GradeSettings& settings, const std::string& out) {
  std::vector<Path> paths{out};
  for (const std::string& path : {settings.extra_tests, settings.roster}) {
    if (!path.empty()) paths.emplace_back(path);
  }
  return paths;
}

ClassList read_submissions(const GradeSettings& settings, const Scheme& scheme, const std::string& out) {
  const std::string& folder = settings.submissions;
  if (!is_directory(Path(folder)))
    throw Error(fmt::format("\"{}\" is not a folder of submissions. If it is an archive, unpack it first.", folder));
  if (is_within(folder, out)) throw Error("--out must be a folder of its own, apart from the submissions");
  const std::vector<Enrolment> roster =
      settings.roster.empty() ? std::vector<Enrolment>() : read_roster(settings.roster);
  ClassList list = read_class(folder, scheme.graded, roster, instructors_files(settings, out));
  if (std::ranges::none_of(list.students, [](const Student& each) { return each.submission.has_value(); })) {
    throw Error(fmt::format("{} holds no folder or zip. Each student needs one of their own.", folder));
  }
  return list;
}

}  // namespace

int grade_command(Options& options, const Strings& arguments) {
  GradeSettings settings(options);
  RunFlags flags(options);
  if (!options.parse(arguments)) return 0;
  std::setlocale(LC_CTYPE, "C.UTF-8");  // For the names in archives.
  if (flags.out.empty()) throw Error("say where the grades should go, as in --out grades");
  Marks marks(flags.out);
  settings.complete(arguments, marks);

  const Scheme chosen(settings.chapter_list, "");
  const ClassList list = read_submissions(settings, chosen, flags.out);
  const EarlierGrades earlier(marks, list);
  if (!flags.replace) earlier.require_same_class(chosen, settings);
  fmt::print("Settings: {}\n", settings.as_flags());
  const Scheme scheme(settings.chapter_list, settings.points);
  require_extra_tests(scheme.graded, settings.extra_tests);
  const Student* only = flags.only.empty() ? nullptr : &find_student(list, flags.only);
  std::vector<Path> secrets = instructors_files(settings, flags.out);
  secrets.emplace_back(settings.submissions);
  const Sandbox sandbox(secrets);
  if (!flags.no_sandbox) require_sandbox(sandbox);

  const Conditions conditions{settings.seed, settings.backend, settings.extra_tests,
                              flags.no_sandbox ? nullptr : &sandbox};
  // Settings are kept once they have proved usable, and before any verdict, so that an interrupted run can resume.
  const auto editions = mark_class(list, only, scheme, conditions, marks, flags.jobs, [&] {
    if (only == nullptr || marks.remembered("seed").is_null()) marks.remember("seed", settings.seed);
    settings.remember(marks);
  });
  Json students = Json::array();
  for (const Student& student : list.students) {
    const bool is_kept = only != nullptr && &student != only;
    students.push_back(grade_of(student, scheme, marks, settings, is_kept ? decltype(editions)() : editions));
  }

  if (settings.may_lack_extra_tests) earlier.require_same_failures(students);
  const Strings changes = earlier.changes(students);
  const bool keeps_copy = !changes.empty() || (flags.replace && marks.has_published());
  const Path copy = keeps_copy ? marks.keep_earlier(list) : Path();
  publish_grades(students, scheme, marks.remembered("seed"), marks);
  export_own_lines(list, marks);
  settings.may_lack_extra_tests = settings.may_lack_extra_tests && only != nullptr;
  settings.remember(marks);

  fmt::print("{}\n", summary(list, students, only));
  if (!changes.empty()) fmt::print("These marks have changed:\n{}", indent(join(changes, "\n"), "  "));
  if (keeps_copy) fmt::print("The earlier grades are in {}\n", shown(copy));
  fmt::print("Wrote grades.csv, grades.json, class.html, feedback/ and similarity/ in {}\n", flags.out);
  require_every_mark(students, only, settings.backend);
  return 0;
}

}  // namespace fftbook::teach
