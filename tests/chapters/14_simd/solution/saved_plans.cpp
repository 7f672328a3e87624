#include "14_simd/given/plan.hpp"
#include "plans/bounds.hpp"
#include "support/folder.hpp"

using namespace fftbook;
using namespace fftbook::ch14;

namespace {

const Hardware hardware = FourStep<float>::hardware();

/// No planner would choose it, so a plan that has it got it from the file.
const Recipe odd_choice{{2, 3}, {5, 2, 2}, 3, true};

std::string file_with_odd_choice(const Folder& folder) {
  SavedPlans saved(folder.path("plans.json"));
  saved.add(120, hardware, odd_choice);
  saved.save();
  return read_file(folder.path("plans.json"));
}

}  // namespace

TEST_CASE("a saved factorisation is used for its own length and precision") {
  const Folder folder;
  file_with_odd_choice(folder);
  SavedPlans saved(folder.path("plans.json"));
  const Plan<float> plan(120, Effort::measure, &saved);
  CHECK(plan.recipe() == odd_choice);
  check_accuracy(planned<float>("a saved plan", [&](std::size_t /*n*/) { return Plan<float>(plan); }), {120});
  CHECK(Plan<double>(120, Effort::estimate, &saved).recipe() != odd_choice);
  CHECK(saved.notices().empty());
}

TEST_CASE("what is measured is saved, for Bluestein's algorithm too, and what is estimated is not") {
  const Folder folder;
  SavedPlans saved(folder.path("plans.json"));
  const Recipe measured = Plan<float>(101, Effort::measure, &saved).recipe();
  const Plan<float> estimated(100, Effort::estimate, &saved);
  saved.save();
  SavedPlans again(folder.path("plans.json"));
  CHECK(again.find(101, hardware) == measured);
  CHECK_FALSE(again.find(100, hardware).has_value());
}

TEST_CASE("another machine's plans, as schema 1 has them, are ignored with a notice and kept") {
  const Folder folder;
  const std::string entry =
      R"({"machine":"Abacus, 256-bit vectors","precision":"float","n":120,"down":[2,3],"across":[5,2,2],"tile":3,"detour":true})";
  SavedPlans saved(folder.add("plans.json", R"({"schema": 1, "plans": [)" + entry + "]}"));
  CHECK(Plan<float>(120, Effort::measure, &saved).recipe() != odd_choice);
  REQUIRE(saved.notices().size() == 1);
  CHECK(contains(saved.notices()[0], R"(another machine, "Abacus, 256-bit vectors")"));
  saved.save();
  CHECK(contains(read_file(folder.path("plans.json")), entry));
  CHECK(SavedPlans(folder.path("plans.json")).find(120, hardware).has_value());
}

TEST_CASE("a build with other vectors counts as another machine") {
  const Folder folder;
  file_with_odd_choice(folder);
  SavedPlans saved(folder.path("plans.json"));
  CHECK_FALSE(saved.find(120, {2 * hardware.lanes, hardware.number_bytes}).has_value());
  CHECK(saved.notices().size() == 1);
}

TEST_CASE("a damaged file is ignored with its cause, and is never written to") {
  const Folder folder;
  const std::string good = file_with_odd_choice(folder);
  const auto edited = [&](const char* from, const char* to) {
    REQUIRE(contains(good, from));
    return replace_all(good, from, to);
  };
  const std::pair<std::string, std::string> damage[] = {
      {good.substr(0, 60), "it is damaged"},
      {std::string("\0\xff\x7f", 3), "it is damaged"},
      {std::string(100'000, '['), "it is damaged"},
      {R"({"thesis": "Chapter one"})", R"("schema" is missing)"},
      {R"({"schema": 1, "plans": [7]})", R"("machine" is missing)"},
      {edited(R"("schema": 1)", R"("schema": 2)"), "a newer version"},
      {edited("[2,3]", "[2,4]"), "do not multiply to its length"},
      {edited("[2,3]", "[17]"), "a radix that has no code"},
      {edited("[2,3]", "[]"), "a list of radices"},
      {edited("[2,3]", "[2,3,16,16,16,16,16,16,16,16,16,16,16,16,16,16,16,16,16]"), "do not multiply"},
      {edited(R"("tile":3)", R"("tile":0)"), R"("tile" should be a whole number from 1)"},
      {edited(R"("n":120)", R"("n":-120)"), R"("n" should be a whole number)"},
      {edited("float", "half"), "float or double"}};
  for (const auto& each : damage) {
    CAPTURE(each.second);
    SavedPlans saved(folder.add("plans.json", each.first));
    REQUIRE(saved.notices().size() == 1);
    CHECK_MESSAGE(contains(saved.notices()[0], each.second), saved.notices()[0]);
    CHECK(Plan<float>(120, Effort::estimate, &saved).recipe() != odd_choice);
    saved.add(120, hardware, odd_choice);
    saved.save();
    CHECK(read_file(folder.path("plans.json")) == each.first);
  }
}
