#include <algorithm>
#include <cmath>

#include "bit_reversal.hpp"
#include "validate/step_test.hpp"

using namespace fftbook;

namespace {

using Indices = std::vector<std::size_t>;

Signal as_signal(const Indices& indices) {
  Signal signal;
  for (const std::size_t index : indices) signal.push_back(index == SIZE_MAX ? poison : static_cast<double>(index));
  return signal;
}

Signal permuted(Signal data) {
  ch03::permute(data);
  return data;
}

Signal reversals_of(const Indices& indices, int bits) {
  Indices reversed;
  for (const std::size_t index : indices) reversed.push_back(ch03::reverse_bits(index, bits));
  return as_signal(reversed);
}

/// Fills a table from `truth`, and holds the number of look-ups to the contract.
bool fills_table(const Indices& truth, const std::string& what) {
  const std::size_t n = truth.size();
  std::size_t calls = 0;
  bool in_range = true;
  const auto fill = [&] {
    Indices table(n, SIZE_MAX);
    ch03::fill_by_symmetry(table, [&](std::size_t i) {
      ++calls;
      in_range = in_range && i < n;
      return truth[i % n];
    });
    return as_signal(table);
  };
  return matches({.name = "fill_by_symmetry",
                  .where = fmt::format("N = {}, given {}", n, what),
                  .run = fill,
                  .expected = as_signal(truth),
                  .quantity = Quantity::indices}) &&
         holds(in_range, "out-of-bounds", "It calls reverse with an index of N or more.") &&
         holds(calls <= n / 4, "wrong-method",
               fmt::format("It calls reverse {} times, and the most allowed is N/4 = {}.", calls, n / 4)) &&
         holds(calls > 0, "wrong-method",
               "It never calls reverse. Take a quarter of the entries from that, and the rest from the symmetries.");
}

/// The slip with bits that gives `results` in place of `expected`. Empty if none does.
std::string slip_behind(const Signal& results, const Signal& expected) {
  const auto each_is = [&](const std::function<double(double truth)>& model) {
    return std::ranges::equal(results, expected,
                              [&](Complex yours, Complex truth) { return yours.real() == model(truth.real()); });
  };
  const auto without_low_zeros = [](double truth) {
    while (truth != 0 && std::fmod(truth, 2) == 0) truth /= 2;
    return truth;
  };
  if (each_is(without_low_zeros)) {
    return "You stop at the highest 1 of each index. Leading zeros count too: they become the result's lowest bits. Go "
           "round the loop `bits` times, even once the index has reached 0.";
  }
  for (int bits = 1; bits < 64; ++bits) {
    const double power = std::ldexp(1.0, bits);
    const std::string count = bits == 1 ? "one bit" : fmt::format("{} bits", bits);
    if (each_is([&](double truth) { return truth * power; })) {
      return fmt::format("Every result is shifted left by {0}: you reverse {0} too many, or shift once they are done.",
                         count);
    }
    if (each_is([](double /*truth*/) { return 0; })) break;
    if (each_is([&](double truth) { return std::floor(truth / power); })) {
      return fmt::format("Every result is shifted right by {0}: you reverse {0} too few, or shift too far.", count);
    }
    if (each_is([&](double truth) { return std::fmod(truth, power); })) {
      if (bits == 1) {
        return "Every result keeps only its lowest bit. Does an & 1 act on more than you meant? a + b & 1 means "
               "(a + b) & 1. Or is the result started afresh in each turn of the loop?";
      }
      return fmt::format("Every result keeps only its lowest {}. Is a loop too short, or a type too narrow?", count);
    }
    if (each_is([&](double truth) { return truth - std::fmod(truth, power); })) {
      return fmt::format("Every result lacks its lowest {}. Is a loop too short, or a type too narrow?", count);
    }
  }
  return "";
}

bool reverses(const Indices& indices, int bits, const Indices& reversed, const std::string& which = "") {
  const Signal expected = as_signal(reversed);
  return matches({.name = "reverse_bits",
                  .where = fmt::format("bits = {}{}", bits, which),
                  .run = [&] { return reversals_of(indices, bits); },
                  .expected = expected,
                  .quantity = Quantity::indices,
                  .explain =
                      [&](const Signal& results) {
                        const std::string slip = slip_behind(results, expected);
                        return slip.empty() ? std::nullopt : std::optional(Diagnosis{"bit-reversal", slip});
                      }});
}

}  // namespace

STEP_TEST("reverse", "every index of up to 10 bits") {
  for (const int bits : {3, 2, 1, 0, 4, 5, 8, 9, 10}) {
    const Indices all = every_length(0, (std::size_t{1} << bits) - 1);
    REQUIRE(reverses(all, bits, reference_bit_reversal(all.size())));
  }
}

STEP_TEST("reverse", "each single bit of a wide index") {
  for (const int bits : {16, 17, 25, 30}) {
    const Indices singles = powers_of_two(1, std::size_t{1} << (bits - 1));
    REQUIRE(reverses(singles, bits, {singles.rbegin(), singles.rend()}, ", for the numbers 1, 2, 4, 8, … in turn"));
  }
}

STEP_TEST("permute", "every element reaches its place") {
  Lengths lengths = powers_of_two(1, 1024);
  lengths.push_back(1 << 17);
  for (const std::size_t n : lengths) {
    const Signal input = counting_signal(n, true);
    REQUIRE(matches({.name = "permute",
                     .where = fmt::format("N = {}", n),
                     .run = [&] { return permuted(input); },
                     .expected = in_bit_reversed_order(input, n),
                     .input = input,
                     .transform = assemble("permute", {.reorder = permuted})}));
  }
}

STEP_TEST("mirror", "the whole table from a quarter of it") {
  for (const std::size_t n : powers_of_two(4, 1024)) REQUIRE(fills_table(reference_bit_reversal(n), "bit reversal"));
}

STEP_TEST("mirror", "another table with the same symmetries") {
  for (const std::size_t n : {8, 64}) {
    // Flipping the same bits in every entry keeps both symmetries, as long as the lowest is left alone.
    Indices other = reference_bit_reversal(n);
    for (std::size_t& entry : other) entry ^= 6;
    REQUIRE(fills_table(other, "a function that has both symmetries and is not bit reversal"));
  }
}
