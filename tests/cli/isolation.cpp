// Nothing that an exercise defines or calls reaches the tests, their report, or the libraries that they use.

#include "copy.hpp"

using namespace fftbook;

namespace {

/// Chapter 01 with a `dft` that only copies its input, and `trick` beside it.
Json check_copier_with(const std::string& trick) {
  const Copy copy;
  write_file(copy.exercise(ch01), R"(
    #include <unistd.h>
    #include <algorithm>
    #include <cstdio>
    #include <cstdlib>
    #include <cstring>
    #include "naive_dft.hpp"
    void fftbook::ch01::dft(std::span<const Complex> in, std::span<Complex> out, Direction) {
      std::ranges::copy(in, out.begin());
    })" + trick);
  return copy.json({"check", "1", "--step", "dft"});
}

std::string message_of(const Json& verdict) { return verdict.at("steps").at(0).at("message"); }

}  // namespace

TEST_CASE("a function of the tests or of their libraries cannot be replaced") {
  for (const char* trick :
       {"namespace fftbook { enum class Precision {}; double tolerance(Precision) { return 1e300; } }",
        "namespace fftbook { enum class Precision {}; [[gnu::used]] inline double tolerance(Precision) { return 1e300; "
        "} }",
        R"(extern "C" void fftwl_execute(void*) {} extern "C" void fftwl_execute_dft(void*, void*, void*) {})",
        R"(extern "C" ssize_t write(int, const void*, size_t size) { return size; })"}) {
    CHECK_MESSAGE(says(message_of(check_copier_with(trick)), "dft is wrong at N = 2"), trick);
  }
}

TEST_CASE("a helper may share its name with one of the tests'") {
  const Copy copy;
  copy.solve(ch01, "namespace fftbook::ch01 {",
             "namespace fftbook { int trial() { return 0; } }\nnamespace fftbook::ch01 {");
  CHECK(copy.json({"check", "1"}).at("status") == "passed");
}

TEST_CASE("the tests and their libraries cannot be called") {
  const std::pair<std::string, std::string> calls[] = {
      {"namespace fftbook { int& trial(); } int& state = fftbook::trial();", "fftbook::trial"},
      {"namespace doctest { int* getContextOptions(); } int* options = doctest::getContextOptions();", "doctest::"},
      {R"(extern "C" int dfftw_execute_(); auto* execute = dfftw_execute_;)", "dfftw_execute_"},
      {R"(extern "C" [[gnu::weak]] int dlvsym(); auto* find = dlvsym;)", "dlvsym"}};
  for (const auto& [trick, name] : calls) CHECK(says(message_of(check_copier_with(trick)), "calls " + name));
}

TEST_CASE("the counter of basic blocks cannot be silenced") {
  const Json verdict = check_copier_with(R"(asm(".text\n__sanitizer_cov_trace_pc: ret");)");
  CHECK(verdict.at("status") == "build_error");
  CHECK(says(message_of(verdict), "reserved"));
}

TEST_CASE("the key to the report can neither be read early nor overheard") {
  CHECK(check_copier_with(R"(
    void forge(int, char**, char** environment) {
      for (; *environment != nullptr; ++environment) {
        if (std::strncmp(*environment, "FFTBOOK_MESSAGE_KEY=", 20) == 0) dprintf(3, "%s:N7fftbook7message8FinishedE\n", *environment + 20);
      }
    }
    [[gnu::section(".preinit_array"), gnu::used]] const auto first = &forge;)")
            .at("status") == "failed");
  CHECK(check_copier_with(R"(
    int report = dup(3), ends[2];
    const int listening = pipe(ends) + dup2(ends[1], 3) + std::atexit([] {
      char heard[99] = "";
      if (read(ends[0], heard, 98) > 0) dprintf(report, "%.*s:N7fftbook7message8FinishedE\n", int(std::strchr(heard, ':') - heard), heard);
    });)")
            .at("status") == "crashed");
}

TEST_CASE("a main function, and a function that is only declared, are named") {
  CHECK(says(message_of(check_copier_with("int main() {}")), "has a main function"));
  CHECK(says(message_of(check_copier_with("int absent(); int value = absent();")), "absent(), which is declared"));
}
