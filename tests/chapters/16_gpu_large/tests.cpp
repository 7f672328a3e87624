#include <algorithm>
#include <numbers>
#include <random>

#include "16_gpu_large/gpu_large.hpp"
#include "validate/cuda/calls.hpp"
#include "validate/cuda/huge_batch.hpp"
#include "validate/cuda/method.hpp"
#include "validate/step_test.hpp"

using namespace fftbook;
using ch16::Option;
using ch16::Parts;
using ch16::Pass;
using ch16::Recipe;

namespace {

bool finds_column(std::int64_t number, int n, int radix) {
  ch16::Column found{};
  trial().attempt("column_of", fmt::format("number = {}, n = {} and radix = {}", number, n, radix), [&] {
    succeeds_on_device([&] { found = ch16::find_column(number, n, radix); });
    return Signal();
  });
  const std::int64_t count = n / radix, start = number / count * n, b = number % count;
  const bool is_huge = found.start != start && found.b == b && (found.start - start) % (std::int64_t{1} << 32) == 0;
  return holds(
      found.start == start && found.b == b && found.count == count, is_huge ? "index-overflow" : "",
      fmt::format("{}gives start = {}, b = {} and count = {}, where {}, {} and {} are right.{}",
                  is_huge ? "It " : "it ", found.start, found.b, found.count, start, b, count,
                  is_huge ? " Only the low 32 bits of the start are right. Keep it in 64 bits all the way." : ""));
}

struct Job {
  int n, batch;
  Pass pass;

  /// Calls `visit(from, to, j, k)` for leg and output j of each butterfly.
  template <typename Visit>
  void for_each_leg(Visit visit) const {
    const int count = n / pass.radix;
    for (int i = 0; i < n * batch; ++i) {
      const int start = i / n * n, b = i % count, j = i % n / count, k = b % pass.l;
      visit(i, start + (b - k) * pass.radix + k + j * pass.l, j, k);
    }
  }

  [[nodiscard]] Signal moved(const Signal& input) const {
    Signal output(input.size());
    for_each_leg([&](int from, int to, int, int) { output[to] = input[from]; });
    return output;
  }

  [[nodiscard]] Signal twisted(Signal values, double period, bool uses_b = false) const {
    for_each_leg([&](int i, int, int j, int k) {
      if (uses_b) k = i % (n / pass.radix);
      values[i] *= std::polar(1.0, -2 * std::numbers::pi * j * k / period);
    });
    return values;
  }

  [[nodiscard]] Case as_case(const std::string& name, Parts parts) const {
    const std::size_t size = static_cast<std::size_t>(n) * batch;
    const Signal input = size <= 16 ? counting_signal(size, true) : trial().random(size, Precision::float32);
    const auto call = [*this, parts](const float2* in, float2* out) {
      ch16::run_parts(parts, in, out, n, batch, pass);
    };
    return {.name = name,
            .where = fmt::format("n = {}, batch = {}, R = {}, l = {} and width = {}", n, batch, pass.radix, pass.l,
                                 pass.width),
            .run = [=] { return call_on_device(input, size, call); },
            .expected = moved(input),
            .precision = Precision::float32,
            .input = input,
            .label = [](std::size_t i) { return fmt::format("element {}", i); }};
  }
};

const Job first_passes[] = {{8, 1, {1, 4, 2}}, {16, 1, {1, 4, 2}}, {128, 3, {1, 8, 4}}, {4096, 2, {1, 128, 16}}};
const Job later_passes[] = {{8, 1, {2, 4, 2}}, {32, 1, {2, 4, 2}}, {256, 3, {4, 8, 4}}, {4096, 2, {32, 128, 16}}};

bool moves_columns(const Job& job) {
  Case test = job.as_case("load_legs and store_columns", Parts::columns);
  const auto lacks = [&](const char* function, double factor) {
    return Lookalike{conjugated(scaled(test.expected, factor)),
                     {{"wrong-scale", fmt::format("{} does not put its values through `scale`.", function)}}};
  };
  test.lookalikes = {lacks("load_legs", 0.5), lacks("store_columns", 2)};
  return matches(test);
}

Case twist_case(const Job& job) {
  Case test = job.as_case("twist", Parts::twist);
  const double period = job.pass.l * job.pass.radix;
  test.expected = job.twisted(test.input, period);
  test.lookalikes = {
      turned_backwards(job.twisted(test.input, -period), "root(turns) already has the minus sign"),
      {job.twisted(test.input, period, true),
       {{"wrong-stage", "The twiddles are those of b. They must be those of k = b mod l."}}},
      {test.input,
       {{"integer-division",
         "Every twiddle is 1. Either none is applied, or k / (l * R) is worked out in integers, which gives 0."}}},
      {job.twisted(test.input, job.pass.l),
       {{"wrong-stage", "The twiddles are roots of l. They must be roots of l·R."}}}};
  test.richer = [] { return twist_case(later_passes[2]); };
  return test;
}

template <typename Point>
TransformOf<Point> by(const Recipe& recipe) {
  return [recipe](const Point* in, Point* out, int n, int batch, Direction direction) {
    ch16::Plan<Point>(n, batch, recipe).execute(in, out, batch, direction);
  };
}

template <typename Point>
bool follows(const Recipe& recipe, std::size_t batch) {
  const std::string name = fmt::format("{} in {}", ch16::to_string(recipe), name_of(BatchOf<Point>::precision));
  const auto n = static_cast<std::size_t>(recipe.back().l) * recipe.back().radix;
  return is_transform(on_device<Point>(name, Method::planned, by<Point>(recipe)), {n}, batch);
}

template <typename Point>
Transform chosen(ch16::Effort effort) {
  return on_device<Point>(fmt::format("Plan in {}", name_of(BatchOf<Point>::precision)), Method::planned,
                          [effort](const Point* in, Point* out, int n, int batch, Direction direction) {
                            ch16::Plan<Point>(n, batch, effort).execute(in, out, batch, direction);
                          });
}

/// By trying every factorisation. It is infinite if there is none from `l`.
double least_cost(int l, int n, const std::vector<Option>& options) {
  double least = l == n ? 0 : INFINITY;
  for (const auto& [pass, cost] : options) {
    if (pass.l == l && l < n) least = std::min(least, cost + least_cost(l * pass.radix, n, options));
  }
  return least;
}

bool finds_cheapest(int n, const std::vector<Option>& options, const std::string& where) {
  Recipe recipe;
  trial().attempt("cheapest", fmt::format("n = {}, {},", n, where), [&] {
    recipe = ch16::cheapest(n, options);
    return Signal();
  });
  int l = 1;
  double total = 0;
  for (const Pass& pass : recipe) {
    const auto option = std::ranges::find(options, pass, &Option::pass);
    if (!holds(option != options.end(), "", "the factorisation has a pass that is not one of the options.") ||
        !holds(pass.l == l, "", fmt::format("a pass has l = {}, where the ones before it have made {}.", pass.l, l)))
      return false;
    l *= pass.radix;
    total += option->cost;
  }
  const double least = least_cost(1, n, options);
  return holds(l == n, "", fmt::format("the factorisation's radices multiply to {}.", l)) &&
         holds(total <= least * (1 + 1e-12), "",
               fmt::format("the factorisation costs {:.3g}, and there is one that costs {:.3g}.", total, least));
}

std::vector<Option> random_options(int n, std::mt19937_64& random) {
  std::vector<Option> options;
  for (int l = 1; l < n; l *= 2) {
    for (int radix = 8; radix <= std::min(n / l, 128); radix *= 2) {
      for (const int width : {4, 8})
        options.push_back({{l, radix, width}, 1e-3 * static_cast<double>(1 + random() % 999)});
    }
  }
  std::ranges::shuffle(options, random);
  return options;
}

}  // namespace

STEP_TEST("columns", "finding a butterfly, even beyond 2³² elements") {
  for (const int number : {0, 3, 4, 13}) REQUIRE(finds_column(number, 32, 8));
  REQUIRE(finds_column(50'000'001, 1 << 20, 128));
  REQUIRE(finds_column(5'000'000'001, 1 << 20, 4));
}

STEP_TEST("columns", "loading and storing, in last, middle and first passes") {
  for (const Job& job : later_passes) REQUIRE(moves_columns(job));
  for (const Job& job : first_passes) REQUIRE(moves_columns(job));
}

STEP_TEST("twist", "last and middle passes") {
  for (const Job& job : later_passes) REQUIRE(matches(twist_case(job)));
}

STEP_TEST("transpose", "narrow and wide tiles") {
  for (const Job& job : first_passes) REQUIRE(matches(job.as_case("store_rows", Parts::transpose)));
}

STEP_TEST("fft", "two passes, then three") {
  REQUIRE(follows<float2>({{1, 4, 2}, {4, 4, 2}}, 1));
  REQUIRE(follows<float2>({{1, 4, 4}, {4, 8, 2}}, 3));
  REQUIRE(follows<float2>({{1, 4, 4}, {4, 8, 4}, {32, 8, 8}}, 1));
  REQUIRE(follows<double2>({{1, 8, 8}, {8, 4, 2}, {32, 32, 4}}, 2));
  REQUIRE(follows<double2>({{1, 128, 8}, {128, 32, 16}}, 2));
}

#ifdef FFTBOOK_EMULATED

STEP_TEST("transpose", "neighbouring threads write neighbouring elements") {
  const auto call = [](const float2* in, float2* out, int n, int batch, Direction) {
    ch16::run_parts(Parts::transpose, in, out, n, batch, {1, 128, 32});
  };
  REQUIRE(is_coalesced(observe("store_rows", call, 4096, 1), 12, "Turn the tile round in shared memory."));
}

STEP_TEST("fft", "one coalesced trip through global memory for each pass, on the caller's stream") {
  const Recipe recipe{{1, 64, 32}, {64, 64, 32}};
  const Observation seen = observe("Plan::execute", by<float2>(recipe), 4096, 1);
  REQUIRE(runs_in_kernels(seen));
  REQUIRE(is_coalesced(
      seen, 10,
      "Neighbouring threads must take neighbouring elements, which a first pass can do only through store_rows()."));
  const ch16::Plan<float2> plan(4096, 1, recipe);
  const auto on_stream = [&](const DeviceBatch& data, cudaStream_t stream) {
    plan.execute(data.in.data(), data.out.data(), 1, Direction::forward, stream);
  };
  REQUIRE(uses_its_stream("Plan::execute", on_stream, 4096));
}

#endif

STEP_TEST("fft", "long transforms") {
  if (!is_emulated) REQUIRE(follows<float2>({{1, 512, 8}, {512, 512, 8}}, 1));
  REQUIRE(takes_huge_batch("Plan::execute", by<float2>({{1, 256, 16}, {256, 256, 16}}), 1 << 16));
}

STEP_TEST("tuner", "made-up costs") {
  REQUIRE(finds_cheapest(64, {{{1, 8, 4}, 1}, {{8, 8, 4}, 1}}, "with one factorisation to choose from"));
  REQUIRE(finds_cheapest(64, {{{1, 8, 4}, 3}, {{1, 8, 8}, 2}, {{8, 8, 4}, 1}, {{8, 8, 8}, 5}},
                         "with two widths for each pass"));
  REQUIRE(finds_cheapest(256, {{{1, 4, 4}, 1}, {{1, 8, 4}, 2}, {{4, 64, 4}, 9}, {{8, 32, 4}, 3}},
                         "where the cheapest first pass leads to an expensive second"));
  REQUIRE(finds_cheapest(256, {{{32, 8, 4}, 1}, {{4, 8, 4}, 1}, {{1, 8, 4}, 0.5}, {{1, 4, 4}, 1}, {{4, 64, 4}, 3}},
                         "where three passes beat two, and one first pass leads nowhere"));
  std::mt19937_64 random(trial().settings.seed);
  for (int round = 0; round < 20; ++round)
    REQUIRE(finds_cheapest(1 << 14, random_options(1 << 14, random), "with random costs"));
}

STEP_TEST("tuner", "the plans that it chooses") {
  const std::size_t longest = is_emulated ? 1 << 14 : trial().settings.full ? 1 << 22 : 1 << 18;
  const auto effort = is_emulated ? ch16::Effort::estimate : ch16::Effort::measure;
  REQUIRE(is_transform(chosen<float2>(effort), is_emulated ? Lengths{2, 256, longest} : powers_of_two(2, longest)));
  REQUIRE(is_transform(chosen<double2>(effort), is_emulated ? Lengths{longest / 2} : powers_of_two(2, longest)));
}

#ifdef FFTBOOK_EMULATED

namespace {

/// With radix 4, the count of butterflies passes 32 bits soonest.
BatchedCall in_huge_batches(const std::string& name, Parts parts, Pass pass) {
  constexpr int n = 64;
  return {.name = name,
          .n = n,
          .call = [=](const float2* in, float2* out,
                      std::int64_t batch) { ch16::run_parts(parts, in, out, n, batch, pass); },
          .right =
              [=](const Signal& input, bool /*is_start*/) {
                return Job{n, static_cast<int>(input.size()) / n, pass}.moved(input);
              },
          .overflows = overflows_of_elements_and(pass.radix)};
}

BatchedCall in_huge_batches(const Recipe& recipe) {
  const int n = recipe.back().l * recipe.back().radix;
  return {.name = ch16::to_string(recipe),
          .n = n,
          .call =
              [=](const float2* in, float2* out, std::int64_t batch) {
                ch16::Plan<float2>(n, batch, recipe).execute(in, out, batch, Direction::forward);
              },
          .overflows = overflows_of_elements_and(4)};
}

}  // namespace

STEP_TEST("columns", "both ends of batches of over 2³² elements, and of over 2³² butterflies") {
  REQUIRE(reaches_both_ends({in_huge_batches("load_legs and store_columns", Parts::columns, {4, 4, 16})}));
}

STEP_TEST("transpose", "both ends of batches of over 2³² elements, and of over 2³² butterflies") {
  REQUIRE(reaches_both_ends({in_huge_batches("store_rows", Parts::transpose, {1, 4, 16})}));
}

STEP_TEST("fft", "both ends of batches of over 2³² elements, and of over 2³² butterflies") {
  REQUIRE(reaches_both_ends(
      {in_huge_batches({{1, 4, 8}, {4, 8, 4}}), in_huge_batches({{1, 4, 16}, {4, 4, 16}, {16, 4, 16}})}));
}

#endif
