// Makes the zip of a Gradescope autograder. autograde.cpp is what runs inside its container.

#include <fmt/format.h>

#include <algorithm>

#include "core/error.hpp"
#include "course/starter.hpp"
#include "course/zip.hpp"
#include "support/files.hpp"
#include "support/scratch.hpp"
#include "teach/commands.hpp"
#include "teach/handouts/course_files.hpp"
#include "teach/marks/marker.hpp"
#include "teach/marks/scheme.hpp"

namespace fftbook::teach {

int gradescope_command(Options& options, const Strings& arguments) {
  std::string list, points, extra_tests, zip;
  std::string visibility = "visible";
  std::size_t seed = 0;
  std::optional<double> timeout;
  options.text("--chapters", list, "LIST", "Those to grade, such as 01-04,07");
  options.text("--out", zip, "FILE", "The zip to write");
  options.text("--points", points, "LIST", "Other points for some steps, such as 04.fft=5,04.accuracy=0");
  options.text("--extra-tests", extra_tests, "DIR",
               "Your own tests, in files whose names begin with a chapter's number");
  options.choice("--visibility", visibility, {"visible", "after_due_date", "after_published", "hidden"},
                 "When students see their results");
  options.number("--timeout", timeout, "MINUTES", "The timeout that the assignment has on Gradescope (default 10)");
  options.seed(seed);
  if (!options.parse(arguments)) return 0;
  const Scheme scheme(list, points);
  if (zip.empty()) throw Error("say where the zip should go, as in --out autograder.zip");
  require_output_name("--out", zip, {".zip"});
  const double minutes = timeout.value_or(default_timeout_minutes);
  if (minutes <= 0 || minutes > 40) throw Error("--timeout must be over 0 and at most 40 minutes, as on Gradescope");
  require_extra_tests(scheme.graded, extra_tests);

  std::vector<const Chapter*> course = course_chapters();
  for (const Chapter* chapter : scheme.graded) {
    if (std::ranges::count(course, chapter) == 0) course.push_back(chapter);
  }
  Files files;
  for (const auto& [name, contents] : course_files(course, course)) {
    if (!tests_the_workbook(name)) files["workbook/" + name] = contents;
  }
  for (const Chapter* chapter : scheme.graded) {
    files["workbook" / chapter->spare_starter().lexically_relative(root_folder())] = make_starter(*chapter);
  }
  const ScratchFolder folder;
  create_directories(folder / "extra_tests");
  if (!extra_tests.empty()) copy(Path(extra_tests), folder / "extra_tests", std::filesystem::copy_options::recursive);
  files["setup.sh"] = read_file(root_folder() / "common/teach/gradescope/setup.sh");
  files["run_autograder"] = read_file(root_folder() / "common/teach/gradescope/run_autograder.sh");
  files["settings.json"] = dumped({{"schema", 1},
                                   {"chapters", list},
                                   {"points", points},
                                   {"seed", seed},
                                   {"visibility", visibility},
                                   {"timeout_minutes", minutes}});
  for (const auto& [name, contents] : files) place_file(folder / name, contents);
  const PrivateFiles privately;
  write_zip(zip, folder.path(), {"setup.sh", "run_autograder", "settings.json", "extra_tests", "workbook"});
  fmt::print(
      "Wrote {}, worth {} points, with seed {}, for a timeout of {} minutes.\nIt holds the solutions, so upload it to "
      "Gradescope and nowhere else.\n",
      zip, format_points(scheme.worth()), seed, minutes);
  return 0;
}

}  // namespace fftbook::teach
