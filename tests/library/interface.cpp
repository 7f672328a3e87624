// What the library promises besides its results: errors, moves and memory.

#include <doctest/doctest.h>
#include <malloc.h>

#include <bit>
#include <stdexcept>
#include <thread>

#include "fftbook/fft.hpp"
#include "reference/signal.hpp"

using namespace fftbook;

namespace {

using Floats = std::vector<std::complex<float>>;

Floats spectrum_by(Plan<float>& plan) {
  Floats data = converted<float>(random_signal(plan.size(), 1));
  plan.execute(data, data, Direction::forward);
  return data;
}

}  // namespace

TEST_CASE("a bad shape or option is named") {
  using Bad = std::invalid_argument;
  CHECK_THROWS_WITH_AS(Plan<float>(Lengths{}), "the shape has no axis", Bad);
  CHECK_THROWS_WITH_AS(Plan<float>({4, 0}), "the shape 4 × 0 has a length below 1", Bad);
  CHECK_THROWS_WITH_AS(RealPlan<double>({static_cast<std::size_t>(-8)}), "the shape -8 has a length below 1", Bad);
  CHECK_THROWS_WITH_AS(Plan<float>({1UL << 32, 1UL << 32}), "the shape 4294967296 × 4294967296 has over 2^40 elements",
                       Bad);
  CHECK_THROWS_WITH_AS(Plan<float>({8}, {.batch = 0}), "the batch must be from 1 to 2^40, and is 0", Bad);
  CHECK_THROWS_WITH_AS(Plan<float>({8}, {.threads = 0}), "threads must be from 1 to 1024, and is 0", Bad);
  CHECK_THROWS_WITH_AS(Plan<float>({8}, {.vector_bits = 32}), "vector_bits must be 128, 256 or 512, and is 32", Bad);
}

TEST_CASE("a line that no memory could hold is refused at once") {
  CHECK_THROWS_AS(Plan<double>({(1UL << 40) - 87}), Error);
  CHECK_THROWS_AS(Plan<double>({1UL << 40}), Error);
}

TEST_CASE("arrays of the wrong size, or that overlap in part, are refused and left alone") {
  using Bad = std::invalid_argument;
  Plan<float> plan({4}, {.batch = 2});
  Floats data(9, 1);
  const std::span all(data);
  CHECK_THROWS_WITH_AS(plan.execute(all, all.first(8), Direction::forward),
                       "the size of the input is 9, and the plan is for 8", Bad);
  CHECK_THROWS_WITH_AS(plan.execute(all.first(8), all.first(4), Direction::forward),
                       "the size of the output is 4, and the plan is for 8", Bad);
  CHECK_THROWS_WITH_AS(plan.execute(all.first(8), all.last(8), Direction::forward),
                       "the input and the output overlap: they must be the same array, or lie apart", Bad);

  RealPlan<float> real({8});
  const std::span samples(reinterpret_cast<float*>(data.data()), 8);
  CHECK_THROWS_WITH_AS(real.forward(samples, all.last(4)), "the size of the bins is 4, and the plan is for 5", Bad);
  CHECK_THROWS_WITH_AS(real.inverse(all.first(5), samples),
                       "the input and the output overlap: a real transform does not work in place", Bad);
  CHECK(data == Floats(9, 1));
}

TEST_CASE("a plan can be moved, and one that has been says so") {
  Plan<float> first({12, 100});
  const Floats expected = spectrum_by(first);
  std::vector<Plan<float>> plans;
  plans.push_back(std::move(first));
  plans.emplace_back(Lengths{5});
  plans[1] = std::move(plans[0]);
  CHECK(spectrum_by(plans[1]) == expected);
  CHECK_THROWS_WITH_AS(spectrum_by(plans[0]), "the plan has been moved from", std::logic_error);
}

TEST_CASE("an inverse ignores the imaginary parts of the bins that must be real") {
  for (const std::size_t n : {8, 9}) {
    RealPlan<double> plan({n});
    Signal bins = random_signal(5, n);
    std::vector<double> samples(n), again(n);
    plan.inverse(bins, samples);
    bins.front().imag(0);
    if (n % 2 == 0) bins.back().imag(0);
    plan.inverse(bins, again);
    CHECK(samples == again);
  }
}

TEST_CASE("threads may each make and run a plan of their own, and an estimate always gives the same digits") {
  Floats results[3];
  {
    std::vector<std::jthread> threads;
    for (Floats& result : results) {
      threads.emplace_back([&result] {
        Plan<float> plan({60, 202}, {.threads = 2});
        result = spectrum_by(plan);
      });
    }
  }
  CHECK(results[0] == results[1]);
  CHECK(results[0] == results[2]);
}

TEST_CASE_TEMPLATE("a plan holds at most 4 times its data, or 12 with a large prime factor, or else 96 KB", Real, float,
                   double) {
  for (const std::size_t width : {128, 256, 512}) {
    for (std::size_t start = 1; start < 300'000; start += 1 + start / 7) {
      for (const std::size_t n : {start, next_smooth(start), std::bit_ceil(start)}) {
        INFO("N = ", n, " with ", width, " bits");
        const std::size_t limit = std::max<std::size_t>((is_smooth(n) ? 4 : 12) * n * 2 * sizeof(Real), 96 << 10);
        CHECK(Plan<Real>({n}, {.vector_bits = width}).bytes() <= limit);
        if (n % 2 == 0) CHECK(RealPlan<Real>({n}, {.vector_bits = width}).bytes() <= limit);
      }
    }
  }
}

#ifdef __GLIBC__
TEST_CASE("bytes() is what the allocator has handed out") {
  const auto allocated = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
  for (const Lengths& shape : {Lengths{44100}, {1 << 18}, {10007}, {65537}, {1000, 1000}}) {
    const double before = allocated();
    const Plan<double> plan(shape);
    CHECK(allocated() - before == doctest::Approx(plan.bytes()).epsilon(0.1));
  }
}
#endif
