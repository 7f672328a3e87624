#include "recursive_fft.hpp"
#include "validate/step_test.hpp"

using namespace fftbook;

namespace {

/// The even samples followed by the odd ones. The halves are arrays of their own, so that an overrun of either shows.
Signal split_halves(const Signal& input) {
  Signal even(input.size() / 2, poison), odd = even;
  ch02::split_even_odd(input, even, odd);
  even.insert(even.end(), odd.begin(), odd.end());
  return even;
}

/// Each pair of neighbouring runs of `half` elements, combined.
Signal combine_runs(const Signal& data, std::size_t half, Direction direction) {
  Signal joined;
  for (const Complex* run = data.data(); run != data.data() + data.size(); run += 2 * half) {
    Signal out(2 * half, poison);
    ch02::combine(Signal(run, run + half), Signal(run + half, run + 2 * half), out, direction);
    joined.insert(joined.end(), out.begin(), out.end());
  }
  return joined;
}

}  // namespace

STEP_TEST("split", "even samples, then odd ones") {
  // Splitting again and again is a reordering, which is how a wrong split gets its diagnosis.
  const std::function<Signal(const Signal&)> split_fully = [&](const Signal& input) {
    if (input.size() == 1) return input;
    const Signal halves = split_halves(input);
    const auto middle = halves.begin() + static_cast<std::ptrdiff_t>(input.size() / 2);
    Signal result = split_fully({halves.begin(), middle});
    for (const Complex value : split_fully({middle, halves.end()})) result.push_back(value);
    return result;
  };
  for (const std::size_t n : powers_of_two(2, 256)) {
    const Signal input = counting_signal(n, true);
    Signal expected(n);
    for (std::size_t j = 0; j < n; ++j) expected[j / 2 + j % 2 * n / 2] = input[j];
    REQUIRE(matches({.name = "split_even_odd",
                     .where = fmt::format("N = {} (even and odd listed end to end)", n),
                     .run = [&] { return split_halves(input); },
                     .expected = expected,
                     .input = input,
                     .transform = assemble("split_even_odd", {.reorder = split_fully, .method = Method::recursive})}));
  }
}

STEP_TEST("combine", "two half transforms make a whole one") {
  const auto stage = [](const Signal& data, const Signal& twiddles, Direction direction) {
    return combine_runs(data, twiddles.size(), direction);
  };
  for (const Direction direction : both_directions) {
    for (const std::size_t n : powers_of_two(2, 256)) {
      const Signal halves = n <= 4 ? counting_signal(n, true) : trial().random(n);
      REQUIRE(matches({.name = "combine",
                       .where = fmt::format("N = {} ({}; x is even and odd end to end)", n, to_string(direction)),
                       .run = [&] { return combine_runs(halves, n / 2, direction); },
                       .expected = reference_stage(halves, reference_twiddles(n, direction)),
                       .input = halves,
                       .transform = assemble("combine", {.stage = stage, .method = Method::recursive}),
                       .direction = direction}));
    }
  }
}

STEP_TEST("recurse", "the unscaled transform, in N log N work") {
  const Transform recurse = out_of_place("recurse", Method::recursive, ch02::recurse);
  REQUIRE(is_unscaled_transform(recurse, powers_of_two(1, 256)));
  REQUIRE(grows_like_n_log_n(recurse));
}

STEP_TEST("fft", "the transform and its inverse, in N log N work") {
  const Transform fft = out_of_place("fft", Method::recursive, ch02::fft);
  REQUIRE(is_transform(fft, powers_of_two(1, 256)));
  REQUIRE(grows_like_n_log_n(fft));
  REQUIRE(is_transform(fft, {1024, trial().settings.full ? 1U << 18 : 1U << 13}));
}
