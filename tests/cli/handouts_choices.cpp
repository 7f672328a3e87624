// The chapters and the hints that an instructor chooses for a hand-out, and starters that change.

#include <regex>

#include "course.hpp"

using namespace fftbook;

namespace {

class Handout : public Course {
 public:
  Outcome init(Strings flags = {}) const {
    flags.insert(flags.begin(), {"init", "w"});
    return run(flags);
  }
  Outcome as_student(const Strings& arguments) const {
    Command call = command(arguments);
    call.arguments.insert(std::ranges::find(call.arguments, FFTBOOK_COMMAND), "FFTBOOK_ROOT=" + path("w"));
    return run_process(call);
  }
  [[nodiscard]] bool has(const std::string& name) const { return exists(Path(path("w/" + name))); }
  [[nodiscard]] std::string text_of(const std::string& name) const { return read_file(path("w/" + name)); }

  [[nodiscard]] Strings dead_links() const {
    Strings dead;
    for (const Path& page : files_below(path("w"))) {
      static const std::regex link(R"(\]\(([\w./-]+)[#)])");
      const std::string text = page.extension() == ".md" ? read_file(page) : "";
      for (std::sregex_iterator each(text.begin(), text.end(), link); each != std::sregex_iterator(); ++each) {
        if (!exists(page.parent_path() / each->str(1))) dead.push_back(page.string() + ": " + each->str(1));
      }
    }
    return dead;
  }
};

}  // namespace

TEST_CASE("a hand-out remembers its chapters and its hints") {
  const Handout course;
  CHECK(says(course.init({"--solutions", "5", "--chapters", "1-2"}).err, "which --chapters leaves out"));
  CHECK(says(course.init({"--solutions", "none", "--chapters", "2,4", "--hints", "1"}).out, "use the code of 01,03"));
  REQUIRE(course.init({"--solutions", "1"}).succeeded());
  CHECK(Json::parse(course.as_student({"list", "--json"}).out).at("chapters").size() == 4);
  CHECK(course.has("solutions/" + ch01 + "/walkthrough.md"));
  CHECK_FALSE(course.has("solutions/" + ch04));
  CHECK_FALSE(contains(course.text_of("README.md"), "--solution"));
  CHECK_FALSE(contains(course.text_of("docs/course.md"), "Fast on the GPU"));
  CHECK(join(course.dead_links(), "\n") == "");

  course.add("w/chapters/" + ch01 + "/naive_dft.cpp", course.answer(ch01, "? -1.0 : 1.0", "? 1.0 : -1.0"));
  for (int i = 0; i < 2; ++i) {
    const Outcome hint = course.as_student({"hint", "1"});
    CHECK(says(hint.out, "hint 1 of 1"));
    CHECK_FALSE(contains(hint.out, "an edit"));
  }

  REQUIRE(course.init({"--hints", "0", "--chapters", "1-5"}).succeeded());
  CHECK(course.has("chapters/05_spectrum/README.md"));
  CHECK_FALSE(contains(course.text_below("w/chapters"), "fftbook hint"));
  CHECK_FALSE(contains(course.as_student({"check", "1"}).out, "hint"));
  CHECK(says(course.as_student({"hint", "1"}).out, "has no hints"));
}

TEST_CASE("a hand-out has the library only with the solutions that it is built from or shows") {
  const Handout course;
  REQUIRE(course.init({"--solutions", "01-16"}).succeeded());
  CHECK_FALSE(course.has("solutions/library"));
  CHECK(says(course.as_student({"bench", "14", "--library"}).err, "has no library"));
  REQUIRE(course.init({"--solutions", "01-19,23-25"}).succeeded());
  for (const Path& file : files_below(FFTBOOK_ROOT "/solutions/library")) {
    CHECK_MESSAGE(course.has(file.lexically_relative(FFTBOOK_ROOT)), file.string());
  }
  CHECK(course.dead_links() == Strings{});
}

TEST_CASE("a chapter and hints that were deleted by hand do not come back") {
  const Handout course;
  REQUIRE(course.init({"--solutions", "none"}).succeeded());
  remove_all(Path(course.path("w/chapters/20_interferograms")));
  for (const Path& file : files_below(course.path("w/chapters"))) {
    if (file.filename() == "hints.md") remove(file);
  }
  for (int i = 0; i < 2; ++i) REQUIRE(course.init().succeeded());
  CHECK_FALSE(course.has("chapters/20_interferograms"));
  CHECK_FALSE(course.has("chapters/" + ch01 + "/hints.md"));
  REQUIRE(course.init({"--chapters", "all", "--hints", "3"}).succeeded());
  CHECK(course.has("chapters/20_interferograms/hints.md"));
}

TEST_CASE("a changed starter replaces an untouched file, and a student who has begun is told") {
  Handout course;
  REQUIRE(course.run({"init", "new", "--solutions", "none", "--chapters", "1,3", "--hints", "2"}).succeeded());
  copy(Path(course.path("new")), course.path("w"), std::filesystem::copy_options::recursive);
  const std::string begun = "chapters/" + ch01 + "/naive_dft.cpp",
                    untouched = "chapters/03_bit_reversal/bit_reversal.cpp";
  course.add("w/" + begun, course.answer(ch01));
  CHECK_FALSE(contains(course.as_student({"check", "1"}).out, "starter has changed"));

  for (const Path name : {begun, untouched}) {
    const std::string spare = "new" / name.parent_path() / "starter" / name.filename();
    course.add(spare, read_file(course.path(spare)) + "// A new line.\n");
  }
  course.environment.push_back("FFTBOOK_ROOT=" + course.path("new"));
  CHECK(says(course.init().out, begun + " was kept, since it has been edited. Its starter has changed"));
  CHECK(course.text_of(begun) == course.answer(ch01));
  CHECK(course.text_of(untouched).ends_with("// A new line.\n"));
  CHECK(says(course.as_student({"check", "1"}).out, "The starter has changed since you began this file"));
  CHECK_FALSE(contains(course.as_student({"check", "1"}).out, "starter has changed"));
}
