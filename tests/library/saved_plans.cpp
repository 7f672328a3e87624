// The library's entries in chapter 14's file of saved plans.

#include <fmt/format.h>

#include "fftbook/fft.hpp"
#include "plans/bounds.hpp"
#include "support/folder.hpp"
#include "support/processor.hpp"

using namespace fftbook;

namespace {

std::string entry(std::size_t n, const std::string& fields) {
  return fmt::format(R"({{"machine":"{}, 128-bit vectors","precision":"float","n":{},{}}})", processor_identity(), n,
                     fields);
}

std::string file_of(const Folder& folder, const std::string& entries) {
  return folder.add("plans.json", R"({"schema": 1, "plans": [)" + entries + "]}");
}

Plan<float> plan_with(SavedPlans& saved, const Lengths& shape, Effort effort) {
  return Plan<float>(shape, {.effort = effort, .saved = &saved, .vector_bits = 128});
}

void check_line(SavedPlans& saved, std::size_t n) {
  check_accuracy(planned<float>("a saved plan", [&](std::size_t) { return plan_with(saved, {n}, Effort::estimate); }),
                 {n});
}

}  // namespace

TEST_CASE("a file of chapter 14's, as schema 1 has it, loads with no notice and keeps its entries") {
  const Folder folder;
  const std::string old = entry(120, R"("down":[2,3],"across":[5,2,2],"tile":3,"detour":true)");
  SavedPlans saved(file_of(folder, old));
  plan_with(saved, {120}, Effort::measure);
  saved.save();
  CHECK(saved.notices().empty());
  const std::string text = read_file(folder.path("plans.json"));
  CHECK(contains(text, old));
  CHECK(contains(text, R"("library":"line")"));
}

TEST_CASE("what is measured is saved and used again, and what is estimated is not saved") {
  const Folder folder;
  SavedPlans saved(folder.path("plans.json"));
  plan_with(saved, {90, 101}, Effort::estimate);
  saved.save();
  CHECK_FALSE(std::filesystem::exists(folder.path("plans.json")));

  const std::string measured = plan_with(saved, {90, 101}, Effort::measure).method();
  saved.save();
  const std::string text = read_file(folder.path("plans.json"));
  CHECK(contains(text, R"("library":"101 columns")"));
  SavedPlans again(folder.path("plans.json"));
  CHECK(plan_with(again, {90, 101}, Effort::measure).method() == measured);
  again.save();
  CHECK(read_file(folder.path("plans.json")) == text);
}

TEST_CASE("the manual's example saves both of its axes") {
  std::filesystem::remove("plans.json");
  fftbook::SavedPlans saved("plans.json");
  fftbook::Plan<double> plan({480, 640}, {.effort = fftbook::Effort::measure, .saved = &saved});
  saved.save();
  for (const std::string& notice : saved.notices()) std::puts(notice.c_str());
  CHECK(contains(read_file("plans.json"), R"("library":"640 columns")"));
  CHECK(contains(read_file("plans.json"), R"("library":"line")"));
}

TEST_CASE("a save keeps what another has saved since the file was read") {
  const Folder folder;
  SavedPlans first(folder.path("plans.json")), second(folder.path("plans.json"));
  plan_with(first, {90}, Effort::measure);
  plan_with(second, {70}, Effort::measure);
  first.save();
  second.save();
  const std::string text = read_file(folder.path("plans.json"));
  CHECK((contains(text, R"("n":90)") && contains(text, R"("n":70)")));
}

TEST_CASE("any factorisation that a file may hold gives the right result") {
  const std::tuple<std::size_t, const char*, const char*> choices[] = {
      {120, R"("down":[2,3,5,2,2],"across":[1])", "by 2·3·5·2·2"},
      {120, R"("down":[2],"across":[3,20])", "by 2 × 3·20"},
      {4096, R"("down":[64,64],"across":[1])", "by 64·64"},
      {6561, R"("down":[3,3,27],"across":[9,3])", "by 3·3·27 × 9·3"},
      {101, R"("down":[4,25],"across":[1])", "by Rader on 4·25"},
      {101, R"("down":[8,25],"across":[1])", "by Bluestein on 8·25"}};
  for (const auto& [n, radices, words] : choices) {
    const Folder folder;
    SavedPlans saved(file_of(folder, entry(n, radices + std::string(R"(,"tile":1,"detour":false,"library":"line")"))));
    CHECK(plan_with(saved, {n}, Effort::estimate).method().ends_with(words));
    check_line(saved, n);
    CHECK(saved.notices().empty());
  }
}

TEST_CASE("an entry that the library cannot run is ignored with a notice") {
  for (const std::string radices :
       {R"("down":[120],"across":[1])", R"("down":[0],"across":[1])", R"("down":[7,17],"across":[1])",
        R"("down":[1,10,12],"across":[1])", R"("down":[4],"across":[64])", R"("down":[10],"across":[10])",
        R"("down":[4294967296,4294967296],"across":[1])"}) {
    const Folder folder;
    SavedPlans saved(
        file_of(folder, entry(120, radices + std::string(R"(,"tile":1,"detour":false,"library":"line")"))));
    check_line(saved, 120);
    CHECK_MESSAGE(saved.notices().size() == 1, radices);
  }
}
