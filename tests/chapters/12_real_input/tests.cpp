#include <algorithm>

#include "real_input.hpp"
#include "validate/step_test.hpp"

using namespace fftbook;

namespace {

/// A real signal of length 2M, and all that the steps make of it.
struct Example {
  explicit Example(std::size_t n) : m(n / 2), x(n <= 8 ? counting_signal(n, false) : trial().random(n)) {
    for (Complex& sample : x) sample = n <= 8 ? sample * sample : sample.real();  // A ramp's bins are too much alike.
    Signal z(m);
    for (std::size_t j = 0; j < m; ++j) z[j] = {x[2 * j].real(), x[2 * j + 1].real()};
    packed = reference_transform(z);
    bins = reference_transform(x);
    bins.resize(m + 1);
    for (std::size_t k = 0; k <= m / 2; ++k) twiddles.push_back(reference_twiddle(k, n, Direction::forward));
  }

  /// The transform of the samples from `first` on, taking every second one.
  [[nodiscard]] Signal half(std::size_t first) const {
    Signal samples(m);
    for (std::size_t j = 0; j < m; ++j) samples[j] = x[2 * j + first];
    return reference_transform(samples);
  }

  std::size_t m;
  Signal x, packed, bins, twiddles;
};

const Diagnosis middle_left_out{"unwritten-output",
                                "Bin M/2 is as it was before the call. It is its own mirror image, but it needs work "
                                "too: the result there is the conjugate of the input."};

/// `right`, but for the bin in the middle, which is as in `other`.
Lookalike middle_skipped(Signal right, const Signal& other, std::size_t m) {
  if (m % 2 == 0) right[m / 2] = other[m / 2];
  return {right, {middle_left_out}};
}

bool separates(const Example& example, std::size_t k) {
  const Complex bin = example.packed[k], mirror = example.packed[(example.m - k) % example.m];
  const Complex even = example.half(0)[k], odd = example.half(1)[k], i(0, 1);
  const auto run = [&] {
    const ch12::Halves<double> halves = ch12::separate(bin, mirror);
    return Signal{halves.even, halves.odd};
  };
  return matches(
      {.name = "separate",
       .where = fmt::format("bin = {} and mirror = {}", format_complex(bin.real(), bin.imag()),
                            format_complex(mirror.real(), mirror.imag())),
       .run = run,
       .expected = {even, odd},
       .lookalikes = {
           {{even, i * odd}, {{"", "Your `odd` is i·O. It has yet to be divided by i."}}},
           {{even, -odd},
            {{"wrong-sign",
              "Your `odd` is −O. Either the difference is the wrong way round, or it is multiplied by i. Dividing by i "
              "is multiplying by −i."}}},
           {{2.0 * even, 2.0 * odd}, {{"wrong-scale", "Both are twice what they should be: a sum gives 2E."}}},
           {{(bin + mirror) / 2.0, (bin - mirror) / (2.0 * i)},
            {{"missing-conjugate", "The mirror bin is used as it is. It is its conjugate that equals E − iO."}}}}});
}

bool unpacks(std::size_t n) {
  const Example example(n);
  const std::size_t m = example.m;
  const Signal even = example.half(0), odd = example.half(1);
  Signal backwards = example.bins, unconjugated = example.bins;
  for (std::size_t k = 1; k < m; ++k) {
    backwards[k] = even[k] + reference_twiddle(k, n, Direction::inverse) * odd[k];
    if (2 * k >= m) unconjugated[k] = std::conj(unconjugated[k]);
  }
  Signal upper_unconjugated = unconjugated;
  if (m % 2 == 0) upper_unconjugated[m / 2] = example.bins[m / 2];
  const Diagnosis no_conjugate{"missing-conjugate",
                               "The upper bins are the conjugates of the right ones. E − wO is X[M + k], "
                               "and X[M − k] is the conjugate of that."};
  const auto run = [&] {
    Signal bins = example.packed;
    bins.push_back(poison);
    ch12::unpack<double>(bins, example.twiddles);
    return bins;
  };
  return matches({.name = "unpack",
                  .where = fmt::format("M = {}", m),
                  .run = run,
                  .expected = example.bins,
                  .input = example.packed,
                  .lookalikes = {turned_backwards(backwards, "the table holds e^(−2πik/N), to be used as it is"),
                                 {unconjugated, {no_conjugate}},
                                 {upper_unconjugated, {no_conjugate}},
                                 middle_skipped(example.bins, example.packed, m)},
                  .explain = [&](const Signal& yours) -> std::optional<Diagnosis> {
                    if (!is_poisoned(yours.front())) return std::nullopt;
                    return {{"uninitialised-read",
                             "X[0] is computed from the junk in bins[M]. The mirror of Z[0] is Z[0] itself."}};
                  }});
}

bool packs(std::size_t n, bool with_stray_parts) {
  const Example example(n);
  const std::size_t m = example.m;
  const Signal even = example.half(0), odd = example.half(1);
  Signal bins = example.bins, backwards = example.packed;
  for (std::size_t k = 1; k < m; ++k) {
    backwards[k] = even[k] + Complex(0, 1) * reference_twiddle(2 * k, n, Direction::forward) * odd[k];
  }
  Case test{
      .name = "pack",
      .where = fmt::format("M = {}", m),
      .expected = example.packed,
      .lookalikes = {turned_backwards(backwards, "the way back divides by the twiddle, so it needs the conjugate")}};
  test.explain = [m](const Signal& yours) -> std::optional<Diagnosis> {
    if (m % 2 == 1 || !is_poisoned(yours[m / 2]) || std::ranges::count_if(yours, is_poisoned) > 1) return std::nullopt;
    return middle_left_out;
  };
  if (with_stray_parts) {
    bins.front().imag(5);
    bins.back().imag(-3);
    test.cause = {"", "It passes when X[0] and X[M] are real. Their imaginary parts must be ignored."};
  }
  test.input = bins;
  test.run = [&] {
    Signal packed(m, poison);
    ch12::pack<double>(bins, packed, example.twiddles);
    return packed;
  };
  return matches(test);
}

/// One plan goes both ways, and then forward again.
template <typename Real>
bool transforms(std::size_t n) {
  const Example example(n);
  ch12::Plan<Real> plan(n);
  const std::string where = fmt::format("N = {} ({})", n, name_of(precision_of<Real>));
  const auto forward = [&] {
    std::vector<Real> samples(n);
    for (std::size_t j = 0; j < n; ++j) samples[j] = static_cast<Real>(example.x[j].real());
    auto bins = converted<Real>(Signal(n / 2 + 1, poison));
    plan.forward(samples, bins);
    return converted<double>(bins);
  };
  const auto inverse = [&] {
    std::vector<Real> samples(n, static_cast<Real>(poison.real()));
    plan.inverse(converted<Real>(example.bins), samples);
    return Signal(samples.begin(), samples.end());
  };
  const Case there{"Plan::forward", where, forward, example.bins, Quantity::values, precision_of<Real>, 0, example.x};
  Case back{"Plan::inverse", where, inverse, example.x, Quantity::reals, precision_of<Real>, 0, example.bins};
  for (const double factor : {0.5, 2.0, static_cast<double>(example.m), 1.0 / static_cast<double>(example.m)}) {
    back.lookalikes.push_back(
        {scaled(example.x, factor),
         {{"wrong-scale", fmt::format("Every sample is the true one times {:.3g}. Chapter 10's inverse "
                                      "divides by M, and no other scaling is needed.",
                                      factor)}}});
  }
  return matches(there) && matches(back) && matches(there);
}

Lengths even_lengths(std::size_t last) {
  Lengths lengths = smooth_lengths(1, last / 2);
  for (std::size_t& n : lengths) n *= 2;
  return lengths;
}

}  // namespace

STEP_TEST("separate", "every bin") {
  for (const std::size_t n : {8, 14}) {
    const Example example(n);
    for (std::size_t k = 1; k <= example.m; ++k) REQUIRE(separates(example, k % example.m));
  }
}

STEP_TEST("unpack", "odd and even M") {
  for (const std::size_t n : {8, 6, 2, 4, 10, 12, 64, 250}) REQUIRE(unpacks(n));
}

STEP_TEST("pack", "odd and even M") {
  for (const std::size_t n : {8, 6, 2, 4, 10, 12, 64, 250}) REQUIRE(packs(n, false));
  REQUIRE(packs(8, true));
}

STEP_TEST("fft", "there and back") {
  for (const std::size_t n : even_lengths(130)) REQUIRE(transforms<double>(n));
  REQUIRE(transforms<double>(44100));
  for (const std::size_t n : {2, 10, 1024}) REQUIRE(transforms<float>(n));
}

STEP_TEST("fft", "for less work than a complex transform") {
  constexpr std::size_t n = 1 << 12;
  std::vector<double> samples = random_samples(n, trial().settings.seed);
  Signal bins(n / 2 + 1), spectrum(n);
  ch12::Plan<double> plan(n);
  ch10::Plan<double> whole(n);
  const double full = basic_blocks_in([&] { whole.execute(to_signal(samples), spectrum, Direction::forward); });
  const auto is_cheaper = [&](const char* name, const std::function<void()>& call) {
    double share = 0;
    trial().attempt(name, fmt::format("N = {}", n), [&] {
      share = basic_blocks_in(call) / full;
      return Signal();
    });
    return holds(share < 0.95, "wrong-method",
                 fmt::format("The answer is right, but takes {:.2f} times the work of a complex transform of the same "
                             "length. One of half the length will do.",
                             share));
  };
  REQUIRE(is_cheaper("Plan::forward", [&] { plan.forward(samples, bins); }));
  REQUIRE(is_cheaper("Plan::inverse", [&] { plan.inverse(bins, samples); }));
}
