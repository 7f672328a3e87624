#include <cstdlib>
#include <new>

#include "14_simd/given/plan.hpp"
#include "plans/bounds.hpp"

using namespace fftbook;

namespace {

std::size_t bytes_requested = 0;

void* counted(std::size_t bytes, std::size_t alignment) {
  bytes_requested += bytes;
  void* memory = nullptr;
  if (posix_memalign(&memory, alignment, bytes) != 0) throw std::bad_alloc();
  return memory;
}

}  // namespace

// With these, what a plan says that it holds can be held to the byte. None is inlined, since GCC would then see free()
// meet memory from new, and warn.
[[gnu::noinline]] void* operator new(std::size_t bytes) { return counted(bytes, alignof(std::max_align_t)); }
[[gnu::noinline]] void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return counted(bytes, static_cast<std::size_t>(alignment));
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }

TEST_CASE_TEMPLATE("a measured plan is accurate, and within its memory limit", Real, float, double) {
  for (const std::size_t n : {1, 17, 256, 360, 1001, 1009, 6000, 16384}) {
    const ch14::Plan<Real> plan(n, ch14::Effort::measure);
    check_accuracy(planned<Real>(to_string(plan.recipe()), [&](std::size_t /*n*/) { return ch14::Plan<Real>(plan); }),
                   {n});
    CHECK(plan.bytes() <= std::max(ch14::memory_limit<Real>(n), ch14::short_plan_bytes));
  }
}

TEST_CASE_TEMPLATE("a plan holds no more than it says", Real, float, double) {
  for (const std::size_t n : {1001, 4093, 4096, 44100, 1 << 18}) {
    CAPTURE(n);
    const ch14::Plan<Real> original(n);
    const std::size_t before = bytes_requested;
    const std::vector<ch14::Plan<Real>> copies(1, original);
    const std::size_t held = bytes_requested - before;
    CHECK(held <= original.bytes());
    CHECK(held > original.bytes() / 2);
  }
}

TEST_CASE("arrays need no alignment, but must be of the right size and apart") {
  ch14::Plan<double> plan(256);
  Signal memory = random_signal(515, 1);
  const std::span<Complex> in(memory.data() + 1, 256), out(memory.data() + 259, 256);
  plan.execute(in, out, Direction::forward);
  CHECK(relative_error(out, reference_transform(Signal(in.begin(), in.end()))) <= bound_at(256, Precision::float64));
  CHECK_THROWS_WITH(plan.execute(in.first(255), out, Direction::forward),
                    "a plan for 256 points was given arrays of 255 and 256");
  CHECK_THROWS_WITH(plan.execute(in, in, Direction::forward), "the input and the output of a transform overlap");
}
