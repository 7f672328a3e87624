// Copies are flagged through a disguise, and answers that were written apart are not.

#include <regex>
#include <set>

#include "course.hpp"

using namespace fftbook;

namespace {

/// With other comments, layout and names of variables, and with constants that do not depend on each other swapped.
std::string disguised(std::string source) {
  source = std::regex_replace(source, std::regex("//.*"), "");
  static const std::regex declaration(R"((?:int|double|float|size_t|Complex|float2)[&*]? (\w+)(?: =|,|\)))");
  std::set<std::string> names;
  for (std::sregex_iterator each(source.begin(), source.end(), declaration); each != std::sregex_iterator(); ++each)
    names.insert(each->str(1));
  std::erase_if(names, [&](const std::string& name) { return contains(source, "." + name); });
  source = std::regex_replace(
      source, std::regex(R"(([^\w.:<"/]|<<<)()" + join({names.begin(), names.end()}, "|") + R"()\b(?!::))"), "$1my_$2");
  Strings lines = split_lines(source);
  for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
    static const std::regex constant(R"( +const \S+ (\w+) = .*;\s*)");
    std::smatch first;
    if (!std::regex_match(lines[i], first, constant) || !std::regex_match(lines[i + 1], constant) ||
        contains(lines[i + 1], first.str(1)))
      continue;
    std::swap(lines[i], lines[i + 1]);
    ++i;
  }
  return replace_all(replace_all(join(lines, "\n"), ") {\n", ")\n{  // <i>Mine</i>\n"), " = ", "=");
}

bool lacks_sim() {
  return skipped_without(run_process({.arguments = {"sim_text", "-v"}}).succeeded(), "similarity-tester");
}

}  // namespace

TEST_CASE("ten disguised copies are flagged, and no independent answer is") {
  if (lacks_sim() || skipped_without(has_emulator(), "the emulator")) return;
  const Course course;
  std::map<std::string, std::string> flags;
  const auto hand_in = [&](const std::string& student, const std::string& chapter, const std::string& source,
                           const std::string& flag) {
    course.add("class/" + student + "/" + Path(course.solution(chapter)).filename().string(), source);
    flags[student] = flag.empty() ? "" : "Chapter " + chapter.substr(0, 2) + " is " + flag;
  };
  const Strings copied{"02strided", "04split_radix", "05folded", "07stockham", "09plan_many"};
  for (const std::string& chapter : all_chapters()) {
    const std::string number = chapter.substr(0, 2);
    if (number > "09") continue;
    for (const Path& answer : files_below(FFTBOOK_ROOT "/tests/chapters/" + chapter + "/answers")) {
      const std::string author = number + answer.stem().string();
      const bool is_copied = std::ranges::count(copied, author) > 0;
      hand_in(author, chapter, read_file(answer), is_copied ? "much like the work of copy" + number : "");
      if (is_copied) hand_in("copy" + number, chapter, disguised(read_file(answer)), "much like the work of " + author);
    }
    if (contains("01 03 04 06 08", number))
      hand_in("paste" + number, chapter, disguised(course.answer(chapter)), "a copy of the solution");
  }
  const Outcome outcome = course.grade("1-9");
  REQUIRE_MESSAGE(outcome.succeeded(), outcome.err);
  for (const auto& each : flags) {
    const auto& [student, flag] = each;
    CAPTURE(each.first);
    const Json entry = course.entry(student);
    CHECK(join(entry.at("flags"), " ") == (flag.empty() ? "" : flag + "."));
    CHECK(entry.at("total") == 10);
  }
  const std::string page = read_file(course.path("out/copies.html"));
  CHECK(contains(page, "02strided and copy02"));
  CHECK(contains(page, "&lt;i&gt;Mine"));
  CHECK_FALSE(contains(course.text_below("out/feedback"), "much like"));
}

TEST_CASE("four identical files do not excuse each other, and starters are not alike") {
  if (lacks_sim()) return;
  const Course course;
  for (const std::string student : {"a", "b", "c", "d"})
    course.add("class/" + student + "/naive_dft.cpp",
               read_file(FFTBOOK_ROOT "/tests/chapters/" + ch01 + "/answers/horner.cpp"));
  for (const std::string student : {"e", "f"})
    course.add("class/" + student + "/naive_dft.cpp", read_file(course.exercise(ch01)));
  REQUIRE(course.grade("1").succeeded());
  CHECK(course.entry("b").at("flags") == Strings{"Chapter 01 is much like the work of a, c, d."});
  CHECK(course.entry("e").at("flags").empty());
}
