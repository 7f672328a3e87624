// What the command points a student to is there.

#include <regex>

#include "copy.hpp"

using namespace fftbook;

TEST_CASE("each lesson has the headings that its manifest names, a figure and a walk-through") {
  for (const std::string& chapter : all_chapters()) {
    CAPTURE(chapter);
    const Path home = Path(FFTBOOK_ROOT) / "chapters" / chapter;
    const Json manifest = Json::parse(read_file(home / "chapter.json"));
    const std::string lesson = read_file(home / "README.md");
    Strings headings;
    for (const Json& step : manifest.at("steps")) headings.push_back(step.at("section"));
    for (const Json& section : manifest.value("sections", Json::object())) headings.push_back(section);
    for (const std::string& heading : headings) CHECK_MESSAGE(contains(lesson, "# " + heading + "\n"), heading);

    const std::regex figure(R"(\]\((figures/[^)]+)\))");
    int figures = 0;
    for (std::sregex_iterator found(lesson.begin(), lesson.end(), figure), end; found != end; ++found, ++figures) {
      CHECK_MESSAGE(exists(home / found->str(1)), found->str(1));
    }
    CHECK(figures > 0);
    const Path walkthrough = FFTBOOK_ROOT "/solutions/" + chapter + "/walkthrough.md";
    // A copy that init has made has no walk-throughs.
    if (!exists(Path(FFTBOOK_ROOT "/.workbook.json"))) CHECK_MESSAGE(exists(walkthrough), walkthrough.string());
  }
}

TEST_CASE("each step has three hints") {
  const Copy copy;
  const Json list = copy.json({"list"});
  for (const Json& chapter : list.at("chapters")) {
    for (const Json& step : chapter.at("steps")) {
      CHECK(says(copy.run({"hint", chapter.at("chapter"), "--step", step.at("name")}).out, "hint 1 of 3"));
    }
  }
}
