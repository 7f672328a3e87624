#include <fmt/ranges.h>

#include <algorithm>

#include "24_gpu_any_length/given/as_transform.hpp"
#include "24_gpu_any_length/given/tables.hpp"
#include "validate/cuda/calls.hpp"
#include "validate/cuda/huge_batch.hpp"
#include "validate/cuda/method.hpp"
#include "validate/step_test.hpp"

using namespace fftbook;
using ch24::Hook;
using ch24::Recipe;
using ch24::RowCase;
using ch24::RowStep;

namespace {

Signal input_of(std::size_t n) { return n <= 8 ? counting_signal(n, true) : trial().random(n, Precision::float32); }

int span_from(const RowCase& rows, std::size_t pass) {
  return static_cast<int>(product({rows.radices.begin() + pass, rows.radices.end()}));
}

/// One pass, or a mistaken form of it.
struct Pass {
  enum class Twiddles { before, after, none };
  Direction butterflies, roots;
  Twiddles twiddles;

  [[nodiscard]] Signal of(Signal values, int radix, int span) const {
    const int stride = span / radix;
    const auto turn = [&] {
      for (std::size_t i = 0; i < values.size(); ++i)
        values[i] *= reference_twiddle(i % span / stride * (i % stride), span, roots);
    };
    if (twiddles == Twiddles::before) turn();
    Signal sums(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::size_t q = i % span / stride;
      for (int j = 0; j < radix; ++j)
        sums[i] += values[i - q * stride + j * stride] * reference_twiddle(j * q, radix, butterflies);
    }
    values = sums;
    if (twiddles == Twiddles::after) turn();
    return values;
  }
};

constexpr Pass splitting{Direction::forward, Direction::forward, Pass::Twiddles::after};
constexpr Pass merging{Direction::inverse, Direction::inverse, Pass::Twiddles::before};

Signal only_used(Signal values, const RowCase& rows) {
  for (std::size_t i = 0; i < values.size() && rows.used > 0; ++i) {
    if (static_cast<int>(i) % span_from(rows, 0) >= rows.used) values[i] = 0;
  }
  return values;
}

Case on_rows(const char* name, RowStep step, const RowCase& rows, const Signal& input) {
  const int slots = span_from(rows, 0);
  return {.name = name,
          .where = fmt::format("{} of {} slots, R = Radices<{}> and Used = {}",
                               rows.rows == 1 ? "a row" : fmt::format("{} rows", rows.rows), slots,
                               fmt::join(rows.radices.begin() + rows.done, rows.radices.end(), ", "),
                               rows.used > 0 ? rows.used : slots),
          .run =
              [=] {
                return call_on_device(input, input.size(),
                                      [&](const float2* in, float2* out) { run_on_rows(step, rows, in, out); });
              },
          .precision = Precision::float32,
          .input = input,
          .label = [slots](std::size_t i) { return fmt::format("row {}, slot {}", i / slots, i % slots); }};
}

bool makes_one_pass(RowStep step, const RowCase& rows) {
  const bool is_split = step == RowStep::split;
  const Signal input = input_of(static_cast<std::size_t>(rows.rows) * span_from(rows, 0));
  const auto model = [&](Pass pass) {
    const Signal output =
        pass.of(is_split ? only_used(input, rows) : input, rows.radices[rows.done], span_from(rows, rows.done));
    return is_split ? output : only_used(output, rows);
  };
  const auto [way, roots, twiddles] = is_split ? splitting : merging;
  const Direction other_way = is_split ? Direction::inverse : Direction::forward;
  Case test = on_rows(is_split ? "split" : "merge", step, rows, input);
  test.expected = model({way, roots, twiddles});
  test.lookalikes = {
      {model({way, roots, Pass::Twiddles::none}), {{"wrong-stage", "The twiddles are left out."}}},
      {model({way, roots, is_split ? Pass::Twiddles::before : Pass::Twiddles::after}),
       {{"wrong-stage",
         is_split ? "The twiddles are on the legs, as in chapter 15. In a split they go on the butterfly's outputs."
                  : "The twiddles come after the butterfly. A split did them last, so they must be undone first."}}},
      {model({way, other_way, twiddles}),
       {{"wrong-sign", is_split ? "The twiddles have been conjugated."
                                : "The twiddles are applied again. To undo one takes its conjugate."}}},
      {model({other_way, roots, twiddles}),
       {{"wrong-sign", is_split ? "The butterfly is an inverse one." : "The butterfly is a forward one."}}}};
  return matches(test);
}

bool goes_round(const RowCase& rows) {
  const std::size_t slots = span_from(rows, 0), last = rows.radices.size();
  const Signal input = input_of(rows.rows * slots);
  const auto model = [&](bool changes) {
    Signal values = only_used(input, rows);
    for (std::size_t pass = rows.done; pass < last; ++pass)
      values = splitting.of(values, rows.radices[pass], span_from(rows, pass));
    for (std::size_t i = 0; i < values.size() && changes; ++i) values[i] *= 1.0 + static_cast<double>(i % slots);
    for (std::size_t pass = last; std::cmp_greater(pass--, rows.done);)
      values = merging.of(values, rows.radices[pass], span_from(rows, pass));
    return only_used(values, rows);
  };
  Case test = on_rows("round_trip", RowStep::convolve, rows, input);
  test.expected = model(true);
  test.lookalikes = {
      {model(false), {{"wrong-stage", "The row goes there and back, but `change` has no effect on it."}}}};
  return matches(test);
}

bool goes_through_the_rows(Hook hook, std::size_t batch, const char* cause = nullptr) {
  constexpr std::size_t n = 24;
  const Signal input = input_of(n * batch);
  const auto call = [&](const float2* in, float2* out) { run_outer(hook, in, out, static_cast<int>(batch)); };
  // The sum over (j, p, c) for each bin (a, k, q), with either pass's twiddles left out.
  const auto model = [&](bool has_first, bool has_last) {
    Signal bins(input.size());
    for (std::size_t bin = 0; bin < bins.size(); ++bin) {
      const std::size_t a = bin % 2, k = bin % 6 / 2;
      for (std::size_t i = 0; i < n; ++i) {
        const std::size_t missing = (has_first ? 0 : a * (i % 12)) + (has_last ? 0 : 2 * k * (i % 4));
        bins[bin] += input[bin / n * n + i] * reference_twiddle(i * (bin % n) - missing, n, Direction::forward);
      }
    }
    return bins;
  };
  return matches({.name = "first_pass and last_pass",
                  .where = fmt::format("A × P × B = 2 × 3 × 4 (batch of {})", batch),
                  .run = [&] { return call_on_device(input, input.size(), call); },
                  .expected = reference_transform(input, {n, batch}),
                  .precision = Precision::float32,
                  .input = input,
                  .batch = batch,
                  .lookalikes = {{model(false, true), {{"wrong-stage", "The first pass's twiddles are left out."}}},
                                 {model(true, false), {{"wrong-stage", "The last pass's twiddles are left out."}}},
                                 {model(false, false), {{"wrong-stage", "Both passes' twiddles are left out."}}}},
                  .cause = cause == nullptr ? std::nullopt : std::optional(Diagnosis{"layout", cause})});
}

/// A recipe of given/fixed.cuh's `Small` kind.
Recipe small(ch24::Method method, int first, int middle, int last, const std::vector<int>& radices) {
  return {method, first, middle, last, radices, 3, 32, 1, 1, 2, 3};
}

template <typename Point = float2>
bool transforms(const Recipe& recipe, std::size_t batch) {
  const ch24::Plan<Point> plan(recipe);
  const Transform transform = on_device<Point>("Plan::execute", Method::planned, as_transform(plan));
  return std::ranges::all_of(both_directions, [&](Direction direction) {
    const Shape shape{static_cast<std::size_t>(recipe.n()), batch, direction};
    const Signal input = input_of(shape.n * batch);
    return matches({.name = transform.name,
                    .where = fmt::format("{}, as {}", describe(shape), to_string(recipe)),
                    .run = [&] { return transform.run(input, shape); },
                    .expected = reference_transform(input, shape),
                    .precision = transform.precision,
                    .input = input,
                    .batch = batch});
  });
}

bool transforms_as_planned(int n) { return transforms(ch24::Plan<float2>::recipes(n).at(0), 2); }

/// The slots have the samples 1, 2, 4, 3 and 0, and must get the bins 1, 3, 4, 2 and 0.
bool transforms_one_row() {
  const Signal x = input_of(5), bins = reference_transform(x), slots{x[1], x[2], x[4], x[3], x[0]};
  const auto with = [&](Complex offset, Complex bin_zero) {
    return Signal{bins[1] + offset, bins[3] + offset, bins[4] + offset, bins[2] + offset, bin_zero};
  };
  const auto explain = [&](const Signal& yours) -> std::optional<Diagnosis> {
    const auto fits = [&](Complex offset) {
      return relative_error(yours, with(offset, yours[4])) < tolerance(Precision::float32);
    };
    if (fits(0))
      return Diagnosis{"wrong-stage",
                       "Only bin 0, in slot M, is wrong. It is sample 0 plus the sum of the others, which bin 0 of the "
                       "row has before the filter."};
    if (fits(-x[0]))
      return Diagnosis{"wrong-stage", "The other bins each lack sample 0, which the convolution leaves out."};
    if (fits(bins[0] - x[0]))
      return Diagnosis{"butterfly-overwrite",
                       "The other bins have bin 0 added, in place of sample 0. Read slot M before you write it."};
    return std::nullopt;
  };
  return matches({.name = "Rader::transform",
                  .where = "one row with P = 5",
                  .run = [&] { return call_on_device(slots, 5, ch24::run_rader_row); },
                  .expected = with(0, bins[0]),
                  .precision = Precision::float32,
                  .input = slots,
                  .explain = explain});
}

bool orders(int p) {
  const int g = ch24::primitive_root(p), m = p - 1;
  const auto model = [&](bool samples_go_back, bool bins_go_back) {
    Signal slots(2 * p, m);
    for (int q = 0, power = 1; q < m; ++q, power = power * g % p) {
      slots[power] = samples_go_back ? (m - q) % m : q;
      slots[p + power] = bins_go_back ? (m - q) % m : q;
    }
    return slots;
  };
  const auto run = [&] {
    const std::vector<std::uint16_t> slots = ch24::run_rader_slots(p, g);
    return Signal(slots.begin(), slots.end());
  };
  return matches(
      {.name = "rader_slots",
       .where = fmt::format("p = {} and g = {}", p, g),
       .run = run,
       .expected = model(false, true),
       .quantity = Quantity::reals,
       .lookalikes =
           {{model(false, false),
             {{"layout",
               "The bins have the samples' order. Slot q gives bin g^(−q), so they go round the other way."}}},
            {model(true, false), {{"layout", "The two tables have changed places."}}}},
       .label = [p](std::size_t i) {
         return fmt::format("{}_slot[{}]", std::cmp_less(i, p) ? "sample" : "bin", i % p);
       }});
}

constexpr auto mixed = ch24::Method::mixed_radix, rader = ch24::Method::rader, bluestein = ch24::Method::bluestein;

}  // namespace

STEP_TEST("split", "one butterfly, a run, several runs, many rows, and rows that end in zeros") {
  for (const RowCase& rows : ch24::row_cases()) REQUIRE(makes_one_pass(RowStep::split, rows));
}

STEP_TEST("merge", "the same cases") {
  for (const RowCase& rows : ch24::row_cases()) REQUIRE(makes_one_pass(RowStep::merge, rows));
}

STEP_TEST("outer", "round a method of the tests' own") {
  for (const std::size_t batch : {1, 3, 4}) REQUIRE(goes_through_the_rows(Hook::none, batch));
  REQUIRE(goes_through_the_rows(
      Hook::sample_slot, 1,
      "This case differs only in its L::sample_slot(), which says where sample p of a row must go."));
  REQUIRE(goes_through_the_rows(Hook::bin_slot, 1,
                                "This case differs only in its L::bin_slot(), which says where bin k of a row is."));
  REQUIRE(goes_through_the_rows(Hook::weighted, 1,
                                "This case differs only in its L::weighted(). Each sample p needs that on its way into "
                                "a row, and each bin k on its way out."));
}

STEP_TEST("outer", "mixed radices, where any of the three factors may be 1") {
  for (const Recipe& recipe :
       {small(mixed, 2, 2, 2, {2}), small(mixed, 2, 1, 3, {1}), small(mixed, 3, 1, 2, {1}), small(mixed, 1, 1, 1, {1}),
        small(mixed, 1, 12, 1, {3, 4}), small(mixed, 4, 6, 5, {3, 2})})
    REQUIRE((transforms(recipe, 1) && transforms(recipe, 5)));
  REQUIRE(transforms<double2>(small(mixed, 4, 6, 5, {3, 2}), 2));
  REQUIRE(transforms_as_planned(1001));
}

STEP_TEST("convolve", "there and back") {
  for (const RowCase& rows : ch24::row_cases()) REQUIRE(goes_round(rows));
}

STEP_TEST("convolve", "in Bluestein's algorithm") {
  REQUIRE(transforms(small(bluestein, 1, 3, 1, {2, 2}), 1));
  REQUIRE(transforms(small(bluestein, 2, 11, 3, {2, 3, 4}), 4));
  REQUIRE(transforms_as_planned(1019));
}

STEP_TEST("order", "short primes and long ones") {
  for (const int p : {5, 7, 2, 41, 4093}) REQUIRE(orders(p));
}

STEP_TEST("rader", "a prime alone, and between two other factors") {
  REQUIRE(transforms_one_row());
  REQUIRE(transforms(small(rader, 1, 5, 1, {4}), 1));
  REQUIRE(transforms(small(rader, 1, 7, 1, {3, 2}), 1));
  REQUIRE(transforms(small(rader, 3, 13, 2, {2, 3, 2}), 4));
  REQUIRE(transforms<double2>(small(rader, 3, 13, 2, {2, 3, 2}), 2));
  REQUIRE(transforms_as_planned(1009));
}

#ifdef FFTBOOK_EMULATED

STEP_TEST("outer", "in one coalesced trip through global memory") {
  const Observation seen = observe("Plan::execute", as_transform(ch24::Plan<float2>(1001)), 1001, 4);
  REQUIRE(crosses_memory_once(seen, 1001));
  REQUIRE(
      is_coalesced(seen, 13, "Neighbouring butterflies must load neighbouring samples, and store neighbouring bins."));
}

STEP_TEST("outer", "both ends of batches of over 2³² elements") {
  const ch24::Plan<float2> plan(small(mixed, 2, 2, 2, {2}));
  REQUIRE(reaches_both_ends({{.name = "Plan::execute",
                              .n = 8,
                              .call = [&](const float2* in, float2* out,
                                          std::int64_t batch) { plan.execute(in, out, batch, Direction::forward); },
                              .overflows = overflows_of_elements_and(8)}}));
}

#endif
