#include "butterfly_generator.hpp"
#include "given/reader.hpp"
#include "validate/diagnosis/response.hpp"
#include "validate/step_test.hpp"

using namespace fftbook;
using namespace fftbook::ch11;

namespace {

/// One call of one of the student's functions, and what the code that it writes must do.
struct Commission {
  std::string name;
  std::string where;
  Signal input;
  std::function<Values(Listing& code, const Values& x)> write;
  Signal expected;
  std::size_t most_operations = 0;
  std::string advice;  ///< For code that costs more.
  std::vector<Lookalike> lookalikes;
};

std::optional<Diagnosis> explain(const Signal& yours, const Signal& expected) {
  if (relative_error(yours, expected) < 1e-4) {
    return {{"low-precision", "A constant has too few digits. Keep it out of floats, and write it with constant()."}};
  }
  if (!places_in(expected, yours) || !places_in(yours, expected)) return std::nullopt;
  return {{"", "The right values are in the wrong places."}};
}

bool is_met(const Commission& commission) {
  Cost cost;
  const auto run = [&] {
    Listing code;
    const Values outputs = commission.write(code, inputs(commission.input.size()));
    try {
      const Reading reading = read_back(code, outputs, commission.input);
      cost = reading.cost;
      return reading.outputs;
    } catch (const BadCode& error) {
      trial().fail(fmt::format("{} writes code that cannot be used.", trial().latest()),
                   {"bad-code", std::string("In the generated code, ") + error.what()});
      return commission.expected;  // There is nothing more to say about it.
    }
  };
  if (!matches({.name = commission.name,
                .where = commission.where,
                .run = run,
                .expected = commission.expected,
                .input = commission.input,
                .lookalikes = commission.lookalikes,
                .explain = [&](const Signal& yours) { return explain(yours, commission.expected); }})) {
    return false;
  }
  return holds(cost.total() <= commission.most_operations, "wrong-method",
               fmt::format("Its code is right, but takes {} operations where {} will do. {}", cost.total(),
                           commission.most_operations, commission.advice));
}

Values both(const Pair& pair) { return {pair.first, pair.second}; }

Signal backwards_transform(const Signal& x) { return conjugated(reference_transform(conjugated(x))); }

Signal input_for(std::size_t radix) { return radix <= 5 ? counting_signal(radix, true) : trial().random(radix); }

bool rotates(std::size_t k, std::size_t n) {
  const Complex a(3, 1), w = reference_twiddle(k, n, Direction::forward);
  const std::size_t cost = 4 * k % n == 0 ? 0 : 8 * k % n == 0 ? 4 : 6;
  return is_met(
      {"rotate",
       fmt::format("k = {}, n = {}", k, n),
       {a},
       [&](Listing& code, const Values& x) { return Values{rotate(code, x[0], k, n)}; },
       {a * w},
       cost,
       cost == 0   ? "A quarter turn only moves the parts, and changes a sign."
       : cost == 4 ? "At an eighth of a turn the sine and the cosine are equal in size: add first, then scale."
                   : "A complex product is four multiplications and two additions.",
       {4 * k <= n
            ? turned_backwards({a * std::conj(w)}, "forward is clockwise, e^(−2πik/n)")
            : Lookalike{{a * std::conj(w)},
                        {{"", "It turns the wrong way here, though not in the first quarter of the circle."}}}}});
}

/// The inputs of the generated code are x[0], then the sum and the difference of each pair.
bool makes_output_pair(std::size_t radix, std::size_t k) {
  const Signal x = input_for(radix), bins = reference_transform(x);
  Signal folded{x[0]};
  for (std::size_t j = 1; 2 * j < radix; ++j) folded.insert(folded.end(), {x[j] + x[radix - j], x[j] - x[radix - j]});
  const auto write = [&](Listing& code, const Values& names) {
    std::vector<Pair> pairs;
    for (std::size_t i = 1; i < names.size(); i += 2) pairs.push_back({names[i], names[i + 1]});
    return both(output_pair(code, names[0], pairs, k));
  };
  return is_met({"output_pair",
                 fmt::format("radix {} with k = {}", radix, k),
                 folded,
                 write,
                 {bins[k], bins[radix - k]},
                 8 * (radix / 2) + 4,
                 "Both outputs share A and B, and a product with i is free.",
                 {turned_backwards({bins[radix - k], bins[k]}, "output k is A − iB, where B has the sines of +2πjk/r"),
                  {{bins[k] - x[0], bins[radix - k] - x[0]}, {{"", "x[0] is missing from both outputs."}}}}});
}

std::size_t odd_cost(std::size_t radix) { return radix / 2 * (8 * (radix / 2) + 10); }

bool transforms(const char* name, Values (*write)(Listing&, const Values&), std::size_t radix, std::size_t most,
                const char* advice) {
  const Signal x = input_for(radix);
  return is_met({name,
                 fmt::format("radix {}", radix),
                 x,
                 write,
                 reference_transform(x),
                 most,
                 advice,
                 {turned_backwards(backwards_transform(x), "your output k is the true output r − k")}});
}

constexpr const char* fold_once = "Fold the inputs into pairs once, and make the outputs two at a time.";

}  // namespace

STEP_TEST("atoms", "each does its arithmetic, and no more") {
  const Signal x{{1, 5}, {3, 2}};
  const auto advice = "Each part takes one line.";
  REQUIRE(is_met({"sum_and_difference",
                  "two values",
                  x,
                  [](Listing& code, const Values& v) { return both(sum_and_difference(code, v[0], v[1])); },
                  {x[0] + x[1], x[0] - x[1]},
                  4,
                  advice}));
  for (const double factor : {0.5, -2.0 / 3}) {
    const std::string where = fmt::format("factor = {:.3g}", factor);
    REQUIRE(is_met({"scale",
                    where,
                    {x[0]},
                    [&](Listing& code, const Values& v) { return Values{scale(code, factor, v[0])}; },
                    {factor * x[0]},
                    2,
                    advice}));
    REQUIRE(is_met({"accumulate",
                    where,
                    x,
                    [&](Listing& code, const Values& v) { return Values{accumulate(code, v[0], factor, v[1])}; },
                    {x[0] + factor * x[1]},
                    4,
                    advice}));
  }
}

STEP_TEST("rotate", "quarters, eighths and the rest") {
  for (const std::size_t n : {1, 4, 2, 8, 6, 12, 3, 16, 7, 24, 30, 32}) {
    for (std::size_t k = 0; k < n; ++k) REQUIRE(rotates(k, n));
  }
}

STEP_TEST("hybrid", "every pair of outputs") {
  for (const std::size_t radix : {3, 5, 7, 9, 13}) {
    for (std::size_t k = 1; 2 * k < radix; ++k) REQUIRE(makes_output_pair(radix, k));
  }
}

STEP_TEST("odd", "every odd radix") {
  for (std::size_t radix = 3; radix <= greatest_radix; radix += 2) {
    REQUIRE(transforms("odd_butterfly", odd_butterfly, radix, odd_cost(radix), fold_once));
  }
}

STEP_TEST("butterfly", "every radix") {
  const auto most_for = [](std::size_t radix) -> std::size_t {
    if (radix > 2 && !is_smooth(radix, radix - 1)) return odd_cost(radix);
    return radix == 2 ? 4 : radix == 4 ? 16 : radix == 8 ? 56 : radix == 16 ? 176 : 8 * radix * radix;
  };
  Lengths radices = every_length(1, greatest_radix);
  radices.insert(radices.begin(), 4);  // The least that is split, and so the first that this step has a part in.
  for (const std::size_t radix : radices) {
    REQUIRE(transforms("butterfly", butterfly, radix, most_for(radix),
                       radix % 2 == 1 ? fold_once : "Split it into shorter butterflies, and twiddle with rotate()."));
  }
}
