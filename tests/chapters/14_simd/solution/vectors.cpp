// Chapter 14 at whatever vector width it was compiled for.

#include "14_simd/given/plan.hpp"
#include "plans/bounds.hpp"

using namespace fftbook;

TEST_CASE_TEMPLATE("chapter 14 is accurate at every length", Real, float, double) {
  const Transform plan = planned<ch14::Plan, Real>("chapter 14");
  check_accuracy(plan, every_length(1, 512));
  check_accuracy(plan, {1024, 4093, 44100});
  for (std::uint64_t seed = 0; seed < 20; ++seed) check_properties(plan, seed, false);
}

TEST_CASE_TEMPLATE("every factorisation that the planner could choose is accurate", Real, float, double) {
  const ch14::Hardware hardware = ch14::FourStep<Real>::hardware();
  for (const std::size_t n : {143, 360, 1024, 1920}) {
    std::vector<ch14::Recipe> recipes = ch14::splits_of(n, hardware);
    for (const ch14::Recipe& split : {recipes.at(0), recipes.at(1), recipes.at(2)}) {
      for (const auto& others :
           {with_other_tiles(split, hardware), with_other_radices(split, &ch14::Recipe::down, hardware),
            with_other_radices(split, &ch14::Recipe::across, hardware)}) {
        recipes.insert(recipes.end(), others.begin(), others.end());
      }
    }
    for (const ch14::Recipe& recipe : recipes) {
      check_accuracy(planned<Real>(to_string(recipe), [&](std::size_t /*n*/) { return ch14::FourStep<Real>(recipe); }),
                     {n});
    }
  }
}

TEST_CASE_TEMPLATE("every length has a factorisation within the memory limit", Real, float, double) {
  Lengths lengths = every_length(1, 2300);
  lengths.insert(lengths.end(), {4093, 28561, 44100, 65537, 1 << 20});
  for (const std::size_t n : lengths) {
    CAPTURE(n);
    CHECK(ch14::Plan<Real>(n).bytes() <= std::max(ch14::memory_limit<Real>(n), ch14::short_plan_bytes));
  }
}
