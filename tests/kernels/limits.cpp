#include "15_gpu_registers/gpu_registers.hpp"
#include "core/error.hpp"
#include "support.hpp"

using namespace fftbook;

namespace {

template <typename Work>
bool is_refused_with(const std::string& words, const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return std::string(error.what()).find(words) != std::string::npos;
  }
  return false;
}

}  // namespace

TEST_CASE("a length or a factorisation that cannot be done is refused, with the reason") {
  using Plan = ch16::Plan<float2>;
  CHECK(is_refused_with("no kernel for N = 1001",
                        [] { ch15::fft<float2>(nullptr, nullptr, 1001, 1, Direction::forward); }));
  for (const int n : {-4, 0, 1, 1000}) CHECK(is_refused_with("power of two", [n] { return Plan(n, 1); }));
  CHECK(is_refused_with("at least 1", [] { return Plan(64, 0); }));
  CHECK(is_refused_with("1 to 2, not 3", [] { Plan(64, 2).execute(nullptr, nullptr, 3, Direction::forward); }));
  for (const ch16::Recipe& recipe : {ch16::Recipe{{1, 8, 4}},
                                     {{1, 8, 4}, {8, 4, 4}},
                                     {{1, 8, 16}, {8, 8, 4}},
                                     {{1, 8, 3}, {8, 8, 4}},
                                     {{1, 8, 4}, {4, 8, 4}}})
    CHECK(is_refused_with("cannot do N = 64", [&] { return Plan(64, 1, recipe); }));
  CHECK(is_refused_with("power of two", [] { return ch17::Convolution(Signal(100)); }));
  CHECK(is_refused_with("number of taps", [] { return ch17::Filter(Signal()); }));
  CHECK(is_refused_with("from 1 to", [] { return ch17::Bluestein(0); }));
}

TEST_CASE("running out of device memory is an error that says so, and the next plan works") {
  CHECK(is_refused_with("the GPU is out of memory", [] { return ch16::Plan<double2>(1 << 27, 1 << 12); }));
  check_plan<float2>(1 << 15);
}

TEST_SUITE("t4") {
  TEST_CASE("with 64 KB of shared memory, passes take over the lengths that do not fit a block") {
    REQUIRE(card_limits().shared_bytes == 64 << 10);
    CHECK(ch16::Plan<float2>(4096, 1).recipe().empty());
    CHECK(ch16::Plan<float2>(8192, 1).recipe().size() == 2);
    CHECK(ch16::Plan<double2>(4096, 1).recipe().size() == 2);
    CHECK(
        is_refused_with("Chapter 16's plan", [] { ch15::fft<float2>(nullptr, nullptr, 8192, 1, Direction::forward); }));
    for (const std::size_t n : powers_of_two(2048, 1 << 14)) check_plan<float2>(n), check_plan<double2>(n);
    for (const int n : powers_of_two(1 << 12, ch16::longest)) {
      CAPTURE(n);
      CHECK(ch16::cheapest(n, ch16::options_for<double2>(n, 1, ch16::Effort::estimate)).size() <= 3);
    }
  }

  TEST_CASE("and five kernels take over from a fused one") {
    CHECK(ch17::Bluestein(2049).convolver.is_fused());
    CHECK(!ch17::Bluestein(4093).convolver.is_fused());
    check_bluestein(4093);
    check_convolution(8192);
  }
}
