#include <algorithm>

#include "stockham.hpp"
#include "validate/step_test.hpp"
#include "validate/stockham.hpp"

using namespace fftbook;

namespace {

bool factorises(std::size_t n) {
  Lengths radices;
  trial().attempt("factorise", fmt::format("n = {}", n), [&] {
    radices = ch10::factorise(n);
    return Signal();
  });
  Strings numbers;
  for (const std::size_t radix : radices) numbers.push_back(std::to_string(radix));
  const std::string gives = fmt::format("it gives {{{}}}", join(numbers, ", "));
  return holds(product(radices) == n, "", fmt::format("{}, whose product is {}.", gives, product(radices))) &&
         holds(std::ranges::all_of(radices, ch10::Radices::has), "",
               gives + ", but a radix must be 2, 3, 4, 5, 7, 11 or 13.") &&
         holds(std::ranges::count(radices, 2) <= 1, "", gives + ". Two twos should be one four, which saves a pass.");
}

template <typename Real>
Case twiddles_case(std::size_t radix, std::size_t sections) {
  const Signal expected = reference_stage_twiddles({radix, sections});
  Signal by_columns(expected.size()), short_circle(expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i) {
    by_columns[i] = expected[i % sections * radix + i / sections];
    short_circle[i] = reference_twiddle(i / radix * (i % radix), sections, Direction::forward);
  }
  return {.name = "stage_twiddles",
          .where = fmt::format("radix = {}, sections = {} ({})", radix, sections, name_of(precision_of<Real>)),
          .run = [=] { return converted<double>(ch10::stage_twiddles<Real>(radix, sections)); },
          .expected = expected,
          .precision = precision_of<Real>,
          .lookalikes = {turned_backwards(conjugated(expected), "the tables are always forward, e^(−2πi·jk/n)"),
                         {by_columns,
                          {{"layout", "The table has a row for each leg. It should have one for each section."}}},
                         {short_circle,
                          {{"wrong-stage", "Your circle has `sections` steps. It should have radix·sections."}}},
                         {Signal(expected.size(), 1),
                          {{"integer-division", "Every twiddle is 1, as when j·k/n is worked out in integers."}}}},
          .richer = [] { return twiddles_case<Real>(5, 7); }};
}

/// What comes of storing each output at once, over an input that the later outputs need.
Signal overwritten(Signal values) {
  for (std::size_t q = 0; q < values.size(); ++q) values[q] = reference_transform(values)[q];
  return values;
}

bool butterfly_matches(std::size_t radix) {
  const Signal input = radix <= 5 ? counting_signal(radix, true) : trial().random(radix);
  Signal roots(radix);
  for (std::size_t j = 0; j < radix; ++j) roots[j] = reference_twiddle(j, radix, Direction::forward);
  const auto run = [&] {
    Signal values = input;
    ch10::butterfly<double>(values, roots);
    return values;
  };
  return matches({.name = "butterfly",
                  .where = fmt::format("radix {}", radix),
                  .run = run,
                  .expected = reference_transform(input),
                  .input = input,
                  .lookalikes = {turned_backwards(conjugated(reference_transform(conjugated(input))),
                                                  "a butterfly is always forward, and at radix 4 its root is −i"),
                                 {overwritten(input),
                                  {{"butterfly-overwrite",
                                    "An output is stored over an input that the later outputs still need."}}}}});
}

Case stage_case(const StageShape& shape) {
  ch10::Stage<double> stage{shape.radix, shape.sections, shape.butterflies, reference_stage_twiddles(shape)};
  for (std::size_t j = 0; j < shape.radix; ++j)
    stage.roots.push_back(reference_twiddle(j, shape.radix, Direction::forward));
  Case test = stockham_case(shape, trial().random(shape.size()), [stage](const Signal& input) {
    Signal output(input.size(), poison);
    ch10::run_stage<double>(stage, input, output);
    return output;
  });
  test.richer = [radix = shape.radix] { return stage_case({radix, 7, 3}); };
  return test;
}

bool ends_in_out() {
  const Signal x = counting_signal(4, true);
  const auto make = [](std::size_t /*n*/) { return ch10::Plan<double>(Lengths{2, 2}); };
  return matches(
      {.name = "Plan::execute",
       .where = "N = 4, in two stages,",
       .run = [&] { return planned<double>("", make).run(x, {.n = 4}); },
       .expected = reference_transform(x),
       .input = x,
       .lookalikes = {{reference_transform(x, {.n = 2, .batch = 2, .stride = 2, .distance = 1}),
                       {{"wrong-stage",
                         "`out` holds the result of the last stage but one. Either the last stage is not run, or it "
                         "writes to `spare_`: with an even number of stages, the first must write there."}}}}});
}

}  // namespace

STEP_TEST("radices", "every length that has them") {
  for (const std::size_t n : smooth_lengths(1, 512)) REQUIRE(factorises(n));
  for (const std::size_t n : {1001UL, 2197UL, 44100UL, 1UL << 20, 3UL << 33}) REQUIRE(factorises(n));
}

STEP_TEST("twiddles", "every radix, in both precisions") {
  for (const std::size_t sections : {3, 1, 2, 20}) {
    for (const std::size_t radix : ch10::Radices::values) REQUIRE(matches(twiddles_case<double>(radix, sections)));
  }
  REQUIRE(matches(twiddles_case<float>(5, 12)));
}

STEP_TEST("butterfly", "every radix") {
  for (const std::size_t radix : {3, 2, 4, 5, 7, 11, 13}) REQUIRE(butterfly_matches(radix));
}

STEP_TEST("stage", "one butterfly, then a first stage, a last one, and one between") {
  for (const auto& [sections, butterflies] : {std::pair(1UL, 1UL), {1, 3}, {3, 1}, {3, 4}, {5, 2}}) {
    for (const std::size_t radix : ch10::Radices::values) REQUIRE(matches(stage_case({radix, sections, butterflies})));
  }
}

STEP_TEST("fft", "a plan with no stages, which needs no other step") {
  const auto make = [](std::size_t /*n*/) { return ch10::Plan<double>(Lengths()); };
  const Signal x = counting_signal(1, true);
  REQUIRE(matches({"Plan::execute", "N = 1", [&] { return planned<double>("", make).run(x, {.n = 1}); }, x}));
}

STEP_TEST("fft", "every length that it can take, in N log N work") {
  const Transform fft = planned<ch10::Plan, double>("Plan::execute");
  REQUIRE(is_transform(fft, {1, 2, 3}));
  REQUIRE(ends_in_out());
  REQUIRE(is_transform(fft, smooth_lengths(4, 150)));
  REQUIRE(can_be_reused(fft, 60));
  REQUIRE(grows_like_n_log_n(fft));
  REQUIRE(is_transform(fft, {360, 1001, 4096, 44100}));
  REQUIRE(is_transform(planned<ch10::Plan, float>("Plan::execute"), {1, 6, 64, 1001}));
}

STEP_TEST("fft", "radices in any order") {
  for (const Lengths& radices : {Lengths{2, 2, 2}, {3, 2}, {5, 2, 4, 3}, {13, 2, 7}}) {
    const auto make = [&](std::size_t /*n*/) { return ch10::Plan<double>(radices); };
    const Signal input = trial().random(product(radices));
    REQUIRE(matches({.name = "Plan::execute",
                     .where = fmt::format("N = {}, starting with radix {},", input.size(), radices.front()),
                     .run = [&] { return planned<double>("", make).run(input, {.n = input.size()}); },
                     .expected = reference_transform(input),
                     .input = input}));
  }
}
