#include <cstdlib>

#include "15_gpu_registers/gpu_registers.hpp"
#include "17_gpu_fusion/given/lengths.hpp"
#include "support.hpp"
#include "support/skip.hpp"
#include "timing/peers.hpp"

using namespace fftbook;

namespace {

const bool is_full = std::getenv("FFTBOOK_FULL") != nullptr;

template <typename Point>
struct OneBlock {
  int n;

  void execute(const Point* in, Point* out, int batch, Direction direction) const {
    ch15::fft(in, out, n, batch, direction);
  }
};

}  // namespace

TEST_CASE_TEMPLATE("chapter 15 is accurate at every length", Point, float2, double2) {
  for (const std::size_t n : ch15::KernelLengths::values) {
    if (ch15::fits<Point>(n)) check_kernel<Point>(n, [n](int) { return OneBlock<Point>{static_cast<int>(n)}; });
  }
}

TEST_CASE_TEMPLATE("chapter 16's plan is accurate at every power of two", Point, float2, double2) {
  for (const std::size_t n : powers_of_two(2, is_emulated ? 1 << 16 : 1 << 20)) check_plan<Point>(n);
}

TEST_CASE_TEMPLATE("each of chapter 16's radices is accurate as a first pass and as a last", Point, float2, double2) {
  for (const int radix : ch16::Radices::values) {
    const ch16::Pass first{1, radix, 2}, last{4, radix, 2};
    if (!ch16::Block<Point>(first).fits(card_limits())) continue;
    for (const ch16::Recipe& recipe : {ch16::Recipe{first, {radix, 4, 4}}, ch16::Recipe{{1, 4, 4}, last}}) {
      INFO(ch16::to_string(recipe));
      check_kernel<Point>(4 * radix, [&](int batch) { return ch16::Plan<Point>(4 * radix, batch, recipe); });
    }
  }
}

#ifndef FFTBOOK_EMULATED
TEST_CASE_TEMPLATE("the longest plans agree with cuFFT in double", Point, float2, double2) {
  for (const std::size_t n : powers_of_two(1 << 21, is_full ? 1 << 27 : 1 << 23)) {
    if (skipped_without(free_device_bytes() >= 6 * n * sizeof(double2), "more memory on the card")) break;
    const BatchOf<Point> data(static_cast<int>(n), 1, n);
    const ch16::Plan<Point> plan(data.n, 1, ch16::Effort::measure);
    INFO("N = ", n, " as ", ch16::to_string(plan.recipe()));
    data.launch(ch16::as_transform(plan));
    CHECK(quick_error(data) <= gpu_bound_at(n, data.precision));
  }
}
#endif

TEST_CASE("every length has a factorisation, with no more passes than it needs") {
  for (const int n : powers_of_two(1 << 15, ch16::longest)) {
    CAPTURE(n);
    const ch16::Recipe recipe = ch16::cheapest(n, ch16::options_for<double2>(n, 1, ch16::Effort::estimate));
    CHECK(recipe.size() <= (n <= (1 << 20) ? 2 : 3));
  }
}

TEST_CASE("convolutions are accurate, fused or not") {
  for (const std::size_t n : powers_of_two(2, 1 << 14)) check_convolution(n);
}

TEST_CASE("Bluestein's algorithm is accurate, at the longest length of each kernel and the next") {
  for (const std::size_t m : ch17::ChirpLengths::values) {
    for (const std::size_t n : {m / 2 + 1, m / 2 + 2}) {
      check_bluestein(n);
    }
  }
  for (const std::size_t n : is_emulated ? Lengths{} : every_length(1, is_full ? 4096 : 512)) check_bluestein(n);
}
