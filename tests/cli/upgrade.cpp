// The changelog's step for chapters 15 to 17, run as it is printed.

#include "copy.hpp"

using namespace fftbook;

namespace {

bool has_gnu_sed() { return contains(run_process({.arguments = {"sh", "-c", "sed --version"}}).out, "GNU sed"); }

void upgrade_files_in(const Folder& folder) {
  const std::string changelog = read_file(FFTBOOK_ROOT "/CHANGELOG.md"), fence = "```sh\n";
  const std::size_t start = changelog.find(fence, changelog.find("### Chapters 15 to 17"));
  REQUIRE(start != std::string::npos);
  const std::size_t first = start + fence.size();
  const std::string block = changelog.substr(first, changelog.find("```", first) - first);
  const Outcome outcome = run_process({.arguments = {"sh", "-c", "cd \"$0\" || exit\n" + block, folder.path()}});
  REQUIRE_MESSAGE(outcome.succeeded(), outcome.err);
  CHECK(outcome.err == "");
}

/// The solution as it was before the names changed. The ending keeps compilers and the step itself away from it.
std::string released_solution(const std::string& chapter) {
  return read_file(FFTBOOK_ROOT "/tests/chapters/" + chapter + "/answers/released/" + chapter.substr(3) + ".cu.txt");
}

std::string after_upgrade(const std::string& source) {
  const Folder folder;
  const std::string file = folder.add("gpu_large.cu", source);
  upgrade_files_in(folder);
  return read_file(file);
}

}  // namespace

TEST_CASE("the released solutions of chapters 15 to 17 pass once they are upgraded") {
  if (skipped_without(has_gnu_sed(), "GNU sed") || skipped_without(has_emulator(), "the emulator")) return;
  const Copy copy;
  const Strings chapters{"15_gpu_registers", "16_gpu_large", "17_gpu_fusion"};
  for (const std::string& chapter : chapters) write_file(copy.exercise(chapter), released_solution(chapter));
  upgrade_files_in(copy);
  for (const std::string& chapter : chapters) {
    const Outcome outcome = copy.run({"check", chapter, "--backend", "emulator"});
    CHECK_MESSAGE(outcome.succeeded(), outcome.out, outcome.err);
  }
}

TEST_CASE("the upgrade edits only old exercises, and keeps its first backup") {
  if (skipped_without(has_gnu_sed(), "GNU sed")) return;
  const Folder folder;
  const std::string old = released_solution("15_gpu_registers");
  const std::string file = folder.add("class/Ada O'Neil 1/gpu_registers.cu", old);
  Strings others;
  for (const char* name : {"build/finished/gpu_registers.cu", "class/bo/solutions/15_gpu_registers/gpu_registers.cu",
                           ".fftbook/backups/gpu_registers.cu", "class/bo/notes.cu"})
    others.push_back(folder.add(name, old));
  const std::string current =
      folder.add("class/cy/gpu_large.cu", read_file(FFTBOOK_ROOT "/solutions/16_gpu_large/gpu_large.cu"));

  upgrade_files_in(folder);
  const std::string upgraded = read_file(file);
  CHECK(upgraded != old);
  upgrade_files_in(folder);
  CHECK(read_file(file) == upgraded);
  CHECK_FALSE(exists(Path(file + ".bak2")));

  write_file(file, upgraded + "using ch15::Hand;\n");
  upgrade_files_in(folder);
  CHECK(read_file(file) == upgraded + "using ch15::ThreadData;\n");
  CHECK(read_file(file + ".bak") == old);
  CHECK_FALSE(exists(Path(current + ".bak")));
  for (const std::string& other : others) CHECK(read_file(other) == old);
}

TEST_CASE("the upgrade follows a student's own names, and leaves their other code alone") {
  if (skipped_without(has_gnu_sed(), "GNU sed")) return;
  const std::string unchanged =
      "// Hand the Teams their Board. Caf\xe9\n"
      "int team = column.count + list.size() + list.size (), count = 0, size = count, room = team, board = 0;\n"
      "void f(const std::vector<int>& shape) { use(shape.size(), shape.size (), std::count(a, b, c)); }\n";
  const std::string before = R"(#include "given/hand.cuh"
constexpr auto shape = ch15::Teams<Point>(N);
const Teams<Point>
    grid{N, E};
using Mine = Teams<float2>;
void g(Mine const& m, const Teams<Point>* p) { auto& same = m; use(same.room, p->count); }
const int count = shape.count, size = grid.size*grid.size + Teams<float2>(N, points_for(N)).count;
template <class H> int at(H& h) { return h.t + h.team + H::team + room_for(N) / Hand<Point, N>::team; }
auto cards = take_hand<Point, N>(); Board<Point> board = cards.board(2, 1); // Hand over.
  #  include "16_gpu_large/given/plan.cuh"
)";
  const std::string after = R"(#include "given/thread_data.cuh"
constexpr auto shape = ch15::BlockLayout<Point>(N);
const BlockLayout<Point>
    grid{N, E};
using Mine = BlockLayout<float2>;
void g(Mine const& m, const BlockLayout<Point>* p) { auto& same = m; use(same.shared_elements_per_fft, p->ffts_per_block); }
const int count = shape.ffts_per_block, size = grid.threads_per_fft*grid.threads_per_fft + BlockLayout<float2>(N, points_for(N)).ffts_per_block;
template <class H> int at(H& h) { return h.t + h.threads_per_fft + H::threads_per_fft + shared_elements_for(N) / ThreadData<Point, N>::threads_per_fft; }
auto cards = make_thread_data<Point, N>(); PaddedView<Point> board = cards.padded_view(2, 1); // Hand over.
)";
  CHECK(after_upgrade(unchanged + before) == unchanged + after);
  CHECK(after_upgrade(replace_all(unchanged + before, "\n", "\r\n")) == replace_all(unchanged + after, "\n", "\r\n"));

  const std::string own =
      "struct Place { int team, size, count; };\nint f(Place a) { return a.team + a.size + a.count; }\n";
  CHECK(after_upgrade(own + "int g(Hand<float2, 8>& h) { return h.team; }\n") ==
        own + "int g(ThreadData<float2, 8>& h) { return h.threads_per_fft; }\n");
}
