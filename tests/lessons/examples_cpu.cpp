// The listings of chapter 18, of the appendices and of docs/plans.md.

#include <omp.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <numbers>
#include <numeric>

#include "14_simd/given/plan.hpp"
#include "18_multidimensional/multidimensional.hpp"
#include "lesson.hpp"
#include "reference/signal.hpp"

using namespace fftbook;

namespace {

template <std::size_t Radix, typename Real>
Real total(const std::array<Real, Radix>& values) {
  return std::accumulate(values.begin(), values.end(), Real(0));
}

template <int N>
int halvings() {
  if constexpr (N == 1) {
    return 0;
  } else {
    return 1 + halvings<N / 2>();  // halvings<8>() is 3, and no halvings<0> is ever made.
  }
}

}  // namespace

TEST_CASE("the appendix on C++") {
  const std::size_t n = counting_signal(8, false).size();
  const auto is_longer = [](double a, double b) { return std::abs(a) > std::abs(b); };
  const auto wrapped = [&](std::size_t j) { return j % n; };
  CHECK(is_longer(-3, 2));
  CHECK(wrapped(11) == 3);
  CHECK(total(std::array{0.5f, 2.0f}) == 2.5f);
  CHECK(halvings<8>() == 3);
}

TEST_CASE("the three angles in the appendix on floating point have the digits that it says") {
  const int j = 5, n = 7;
  const double a = 2 * 3.14159 * j / n;                    // Six digits: π is too short.
  const double b = 2 * std::numbers::pi * (1.0f * j / n);  // Seven: the division is done in float.
  const double c = 2 * std::numbers::pi * j / n;           // Sixteen.
  const auto digits = [](double angle) {
    return static_cast<int>(-std::log10(std::abs(angle / (2 * std::numbers::pi_v<long double> * j / n) - 1)));
  };
  CHECK(digits(a) == 6);
  CHECK(digits(b) == 7);
  CHECK(digits(c) >= 16);
}

TEST_CASE("chapter 18's loop is shared among three threads") {
  const std::size_t count = 6;
  std::vector<int> done_by(count);
#pragma omp parallel for num_threads(3)
  for (std::size_t i = 0; i < count; ++i) {
    done_by[i] = omp_get_thread_num();  // 0, 1 or 2
  }
  std::ranges::sort(done_by);
  CHECK(done_by == std::vector{0, 0, 1, 1, 2, 2});
}

TEST_CASE("chapter 14's plan as a library") {
  std::filesystem::remove("plans.json");
  ch14::SavedPlans saved("plans.json");
  ch14::Plan<float> plan(44100, ch14::Effort::measure, &saved);
  saved.save();

  AlignedVector<std::complex<float>> in(44100, 1), out(44100);
  plan.execute(in, out, Direction::forward);
  CHECK(out[0].real() == doctest::Approx(44100));
  CHECK(contains(read_file("plans.json"), "44100"));
}

TEST_CASE("chapter 18's plan as a library") {
  const std::size_t rows = 6, columns = 10, threads = 2;
  Signal in(rows * columns, 1), out(in.size());
  ch18::Plan<double> plan({rows, columns}, threads, ch18::Effort::measure);
  plan.execute(in, out, Direction::forward);
  CHECK(by_hand(out[0]) == "60");
}
