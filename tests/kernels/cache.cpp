// Kernels that are compiled while a program runs, and their cache on disk. Neither needs a card.

#include "gpu/run_time/cache.hpp"

#include <doctest/doctest.h>

#include "core/error.hpp"
#include "support/files.hpp"
#include "support/scratch.hpp"
#include "support/text.hpp"

using namespace fftbook;
namespace fs = std::filesystem;

namespace {

KernelSource source_of(const char* name,
                       std::string_view text = "template <int N> __global__ void set(int* x) { *x = N; }") {
  return {{{"set.cu", text}}, name};
}

std::vector<Path> files_in(const Path& folder) { return {fs::directory_iterator(folder), fs::directory_iterator()}; }

/// A cache that holds one kernel. Its file is dated long ago, which shows whether it gets written again.
struct Filled {
  Filled() { age(); }
  void age() const { fs::last_write_time(file, long_ago); }
  [[nodiscard]] bool is_kept() const { return fs::last_write_time(file) == long_ago; }
  [[nodiscard]] bool gives_the_kernel() const { return cache.get(source_of("set<1>"), 90).code == kernel.code; }

  ScratchFolder folder;
  KernelCache cache{folder / "kernels"};
  CompiledKernel kernel = cache.get(source_of("set<1>"), 90);
  Path file = files_in(cache.folder).at(0);
  std::string contents = read_file(file);
  fs::file_time_type long_ago = fs::last_write_time(file) - std::chrono::hours(24);
};

}  // namespace

TEST_CASE_FIXTURE(Filled, "a kernel is compiled once for each name, text and card") {
  CHECK((gives_the_kernel() && is_kept()));
  CHECK(cache.get(source_of("set<2>"), 90).symbol != kernel.symbol);
  CHECK(cache.get(source_of("set<1>"), 80).code != kernel.code);
  CHECK(cache.get(source_of("set<1>", "template <int N> __global__ void set(int* x) { *x = -N; }"), 90).code !=
        kernel.code);
  CHECK(files_in(cache.folder).size() == 4);
}

TEST_CASE_FIXTURE(Filled, "a damaged or a foreign file is replaced") {
  const KernelCache other{folder / "other"};
  static_cast<void>(other.get(source_of("set<2>"), 90));
  std::string flipped = contents;
  flipped[flipped.size() / 2] ^= 1;
  for (const std::string& damaged :
       {std::string(), contents.substr(0, 40), contents.substr(0, contents.size() - 1), contents + "\n", flipped,
        replace_all(contents, "\n", "\r\n"), "\xEF\xBB\xBF" + contents, std::string(contents.size(), '\0'),
        read_file(files_in(other.folder).at(0))}) {
    write_file(file, damaged);
    CHECK(gives_the_kernel());
    CHECK(read_file(file) == contents);
  }
}

TEST_CASE_FIXTURE(Filled, "a file that others could have written is not trusted") {
  fs::permissions(file, fs::perms::group_write, fs::perm_options::add);
  CHECK((gives_the_kernel() && !is_kept()));
}

TEST_CASE_FIXTURE(Filled, "a link is replaced, and what it leads to is left alone") {
  write_file(folder / "notes.txt", "mine");
  fs::remove(file);
  fs::create_symlink(folder / "notes.txt", file);
  CHECK(gives_the_kernel());
  CHECK(read_file(folder / "notes.txt") == "mine");
}

TEST_CASE_FIXTURE(Filled, "beyond its limit the cache loses its oldest kernels, and nothing else") {
  write_file(cache.folder / "notes.txt", std::string(10 * contents.size(), 'x'));
  cache.most_bytes = contents.size() * 3 / 2;
  static_cast<void>(cache.get(source_of("set<2>"), 90));
  CHECK(!fs::exists(file));
  CHECK(files_in(cache.folder).size() == 2);
}

TEST_CASE_FIXTURE(Filled, "a folder that cannot be made is no error") {
  cache.folder = file / "below_a_file";
  CHECK(gives_the_kernel());
}

TEST_CASE("a kernel that does not compile is reported in the compiler's words") {
  CHECK_THROWS_WITH_AS(compile_kernel(source_of("set", "__global__ void set(int* x) { *x = y; }"), 90),
                       doctest::Contains("set.cu(1)"), Error);
}
