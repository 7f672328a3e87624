// The library's results against the reference, at the width of vector that FFTBOOK_TEST_BITS gives. FFTBOOK_TEST_SEED
// chooses other random cases than the usual ones.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>

#include "fenced.hpp"
#include "fftbook/fft.hpp"
#include "plans/bounds.hpp"
#include "support/skip.hpp"

using namespace fftbook;

namespace {

std::size_t setting(const char* name, std::size_t usual) {
  const char* const text = std::getenv(name);
  return text != nullptr ? std::stoul(text) : usual;
}

const std::size_t bits = setting("FFTBOOK_TEST_BITS", 128);

bool lacks_width() {
  const std::string wanted = fmt::format("{}-bit vectors", bits);
  return skipped_without(Plan<double>({1}, {.vector_bits = bits}).method().starts_with(wanted), wanted);
}

/// Draws the cases of one test.
class Dice {
 public:
  explicit Dice(std::size_t stream) : random_(1000 * setting("FFTBOOK_TEST_SEED", 1) + stream) {}

  std::size_t below(std::size_t count) { return random_() % count; }

  /// From 1 to about `most`, with each octave as likely as the next. Three in four have no prime factor above 13.
  std::size_t length(std::size_t most) {
    const auto any = static_cast<std::size_t>(std::pow(most, static_cast<double>(below(1000)) / 1000));
    return below(4) == 0 ? any : next_smooth(any);
  }

  /// A multiple of `unit`. Half are 0, which leaves most arrays aligned and puts the fence right at their end.
  std::size_t slack(std::size_t unit) { return below(2) * below(64 / unit) * unit; }

 private:
  std::mt19937_64 random_;
};

/// The errors of enough runs to make 4096 points, so that no input is lucky or unlucky.
struct Pooled {
  Signal got, expected;

  [[nodiscard]] bool is_enough() const { return got.size() >= 4096; }

  template <typename Value>
  void add(std::span<Value> ours, const Signal& right) {
    got.insert(got.end(), ours.begin(), ours.end());
    expected.insert(expected.end(), right.begin(), right.end());
  }

  [[nodiscard]] double error() const { return relative_error(got, expected); }
};

template <typename Real>
void check_complex(const Lengths& shape, PlanOptions options, Dice& dice) {
  using Number = std::complex<Real>;
  options.vector_bits = bits;
  Plan<Real> plan(shape, options);
  const std::size_t n = product(shape);
  for (const Direction direction : {Direction::forward, Direction::inverse}) {
    const bool is_in_place = dice.below(3) == 0;
    const Fenced<Number> in(plan.size(), dice.slack(sizeof(Real))), apart(plan.size(), dice.slack(sizeof(Real)));
    const std::span<Number> out = is_in_place ? in.span : apart.span;
    INFO(fmt::format("{} in a batch of {} on {} threads, {}{}: {}", fmt::join(shape, " × "), options.batch,
                     options.threads, direction == Direction::forward ? "forward" : "inverse",
                     is_in_place ? " in place" : "", plan.method()));
    Pooled pooled;
    while (!pooled.is_enough()) {
      const Signal input = random_signal(plan.size(), dice.below(1 << 30), precision_of<Real>);
      std::copy(input.begin(), input.end(), in.span.begin());
      plan.execute(in.span, out, direction);
      pooled.add(out, reference_transform(input, {n, options.batch, direction, shape}));
      if (!is_in_place) REQUIRE(converted<double>(in.span) == input);
    }
    CHECK(pooled.error() <= bound_at(n, precision_of<Real>));
  }
}

template <typename Real>
void check_real(const Lengths& shape, PlanOptions options, Dice& dice) {
  options.vector_bits = bits;
  RealPlan<Real> plan(shape, options);
  const std::size_t n = product(shape), last = shape.back();
  INFO(fmt::format("{} in a batch of {} on {} threads: {}", fmt::join(shape, " × "), options.batch, options.threads,
                   plan.method()));
  const Fenced<Real> samples(plan.size(), dice.slack(sizeof(Real)));
  const Fenced<std::complex<Real>> bins(plan.bins(), dice.slack(sizeof(Real)));
  Pooled forward, inverse;
  while (!forward.is_enough()) {
    Signal input = random_signal(plan.size(), dice.below(1 << 30), precision_of<Real>), halves;
    for (std::size_t j = 0; j < input.size(); ++j) input[j] = samples.span[j] = static_cast<Real>(input[j].real());
    const Signal whole = reference_transform(input, {n, options.batch, Direction::forward, shape});
    for (std::size_t k = 0; k < whole.size(); ++k) {
      if (k % last <= last / 2) halves.push_back(whole[k]);
    }
    plan.forward(samples.span, bins.span);
    forward.add(bins.span, halves);

    std::copy(halves.begin(), halves.end(), bins.span.begin());
    std::ranges::fill(samples.span, Real(poison.real()));
    plan.inverse(bins.span, samples.span);
    inverse.add(samples.span, input);
    REQUIRE(std::ranges::equal(bins.span, converted<Real>(halves)));
  }
  CHECK(forward.error() <= bound_at(n, precision_of<Real>));
  CHECK(inverse.error() <= bound_at(n, precision_of<Real>));
}

Lengths random_shape(Dice& dice) {
  Lengths shape(2 + dice.below(3));
  for (std::size_t& length : shape) length = dice.length(shape.size() == 2 ? 400 : shape.size() == 3 ? 50 : 16);
  return shape;
}

}  // namespace

TEST_CASE_TEMPLATE("every short length meets the bound, alone and in a batch", Real, float, double) {
  if (lacks_width()) return;
  Dice dice(1);
  for (const std::size_t n : every_length(1, 260)) {
    check_complex<Real>({n}, {}, dice);
    check_complex<Real>({n}, {.batch = 2 + dice.below(20)}, dice);
    check_real<Real>({n}, {.batch = 1 + dice.below(3)}, dice);
  }
}

TEST_CASE_TEMPLATE("random lengths meet the bound", Real, float, double) {
  if (lacks_width()) return;
  Dice dice(2);
  for (int i = 0; i < 60; ++i) {
    const std::size_t n = 200 + dice.length(40000);
    const Lengths shape{dice.below(4) == 0 ? n : next_smooth(n)};
    const PlanOptions options{.batch = 1 + dice.below(2) * dice.below(5), .threads = 1 + dice.below(3)};
    check_complex<Real>(shape, options, dice);
    if (i % 3 == 0) check_real<Real>(shape, options, dice);
  }
}

TEST_CASE_TEMPLATE("lines that outgrow the caches meet the bound, on one thread and on three", Real, float, double) {
  if (lacks_width()) return;
  Dice dice(3);
  for (const std::size_t n : {1 << 17, 78125, 3 * 5 * 7 * 11 * 13 * 7, 65537, 40009}) {
    for (const std::size_t threads : {1, 3}) check_complex<Real>({n}, {.threads = threads}, dice);
  }
  check_real<Real>({1 << 18}, {.threads = 2}, dice);
  check_complex<Real>({8}, {.batch = 20001}, dice);
  check_complex<Real>({64}, {.batch = 2001}, dice);
}

TEST_CASE_TEMPLATE("random shapes meet the bound", Real, float, double) {
  if (lacks_width()) return;
  Dice dice(4);
  for (int i = 0; i < 100; ++i) {
    const Lengths shape = random_shape(dice);
    const PlanOptions options{.batch = 1 + dice.below(2) * dice.below(4), .threads = 1 + dice.below(4)};
    check_complex<Real>(shape, options, dice);
    if (i % 2 == 0) check_real<Real>(shape, options, dice);
  }
  for (const Lengths& shape : {Lengths{64, 64, 32}, {4096, 19}, {30030, 3}, {2, 40000}})
    check_complex<Real>(shape, {.threads = 2}, dice);
}

TEST_CASE_TEMPLATE("what is measured meets the bound", Real, float, double) {
  if (lacks_width()) return;
  Dice dice(5);
  for (const Lengths& shape : {Lengths{360}, {1009}, {8192}, {45, 77}})
    check_complex<Real>(shape, {.effort = Effort::measure}, dice);
}
