#include <numbers>

#include "naive_dft.hpp"
#include "validate/diagnosis/response.hpp"
#include "validate/step_test.hpp"

using namespace fftbook;

namespace {

/// The twiddles for j = first, first + stride, and so on, `n` of them.
Signal twiddles(std::size_t first, std::size_t stride, std::size_t n, Direction direction,
                decltype(ch01::twiddle) twiddle) {
  Signal row(n);
  for (std::size_t j = 0; j < n; ++j) row[j] = twiddle(first + j * stride, n, direction);
  return row;
}

bool twiddles_match(std::size_t first, std::size_t n, Direction direction) {
  const TwiddleRow row = [](std::size_t k, std::size_t length, Direction way) {
    return twiddles(0, k, length, way, ch01::twiddle);
  };
  return matches({.name = "twiddle",
                  .where = fmt::format("n = {} ({}), for j = {}index", n, to_string(direction),
                                       first > 0 ? fmt::format("{} + ", first) : ""),
                  .run = [=] { return twiddles(first, 1, n, direction, ch01::twiddle); },
                  .expected = twiddles(first, 1, n, direction, reference_twiddle),
                  .transform = sum_with("twiddle", row),
                  .direction = direction});
}

void every_bin(std::span<const Complex> in, std::span<Complex> out, Direction direction) {
  for (std::size_t k = 0; k < in.size(); ++k) out[k] = ch01::bin(in, k, direction);
}

/// The bins from `first` on, if each k·j is cut to 32 bits and then widened to a `Wide`.
template <typename Narrow, typename Wide>
Signal with_narrow_products(const Signal& input, std::size_t first) {
  const auto n = static_cast<Wide>(input.size());
  Signal bins(input.size() - first);
  for (std::size_t i = 0; i < bins.size(); ++i) {
    for (std::size_t j = 0; j < input.size(); ++j) {
      const auto steps = static_cast<Wide>(static_cast<Narrow>((first + i) * j)) % n;
      bins[i] +=
          input[j] * std::polar(1.0, -2 * std::numbers::pi * static_cast<double>(steps) / static_cast<double>(n));
    }
  }
  return bins;
}

}  // namespace

STEP_TEST("twiddle", "one turn of the circle, each way") {
  for (const Direction direction : both_directions) {
    for (const std::size_t n : {4, 8, 1, 2, 3, 5, 12, 1000}) REQUIRE(twiddles_match(0, n, direction));
  }
}

STEP_TEST("twiddle", "more than one turn") {
  for (const Direction direction : both_directions) {
    for (const std::size_t n : {4, 7}) REQUIRE(twiddles_match(25 * n + 1, n, direction));
  }
}

STEP_TEST("bin", "every bin of short signals") {
  REQUIRE(is_unscaled_transform(out_of_place("bin", Method::direct, every_bin), every_length(1, 17)));
}

STEP_TEST("bin", "the last bins of a signal so long that k·j needs more than 32 bits") {
  const std::size_t n = 70'000;  // Not a power of two, where a product that wraps round would still be right.
  const std::size_t first = n - 4;
  const Signal input = trial().random(n);
  const Signal spectrum = reference_transform(input);
  const auto last_bins = [&] {
    Signal bins;
    for (std::size_t k = first; k < n; ++k) bins.push_back(ch01::bin(input, k, Direction::forward));
    return bins;
  };
  const auto explain = [&](const Signal& yours) -> std::optional<Diagnosis> {
    for (const auto model :
         {with_narrow_products<std::uint32_t, std::uint64_t>, with_narrow_products<std::int32_t, std::int64_t>,
          with_narrow_products<std::int32_t, std::uint64_t>}) {
      if (!alike(yours, model(input, first))) continue;
      return Diagnosis{"index-overflow",
                       "Here k·j reaches 4.9e9, and yours is cut to 32 bits. Keep it in std::size_t."};
    }
    return std::nullopt;
  };
  REQUIRE(matches({.name = "bin",
                   .where = fmt::format("N = {}, for k = {} + index", n, first),
                   .run = last_bins,
                   .expected = Signal(spectrum.begin() + first, spectrum.end()),
                   .explain = explain}));
}

STEP_TEST("dft", "every short length, then a prime and a power of two") {
  Lengths lengths = every_length(1, 17);
  lengths.insert(lengths.end(), {100, 251, 512});
  REQUIRE(is_transform(out_of_place("dft", Method::direct, ch01::dft), lengths));
}
