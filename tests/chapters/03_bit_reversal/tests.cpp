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

}  // namespace

STEP_TEST("reverse", "every index of up to 10 bits") {
  for (const int bits : {3, 2, 1, 0, 4, 5, 8, 9, 10}) {
    const Indices all = every_length(0, (std::size_t{1} << bits) - 1);
    REQUIRE(matches({.name = "reverse_bits",
                     .where = fmt::format("bits = {}", bits),
                     .run = [&] { return reversals_of(all, bits); },
                     .expected = as_signal(reference_bit_reversal(all.size())),
                     .quantity = Quantity::reversals}));
  }
}

STEP_TEST("reverse", "each single bit of a wide index") {
  for (const int bits : {16, 17, 25, 30}) {
    const Indices singles = powers_of_two(1, std::size_t{1} << (bits - 1));
    REQUIRE(matches({.name = "reverse_bits",
                     .where = fmt::format("bits = {}, for the numbers 1, 2, 4, 8, … in turn", bits),
                     .run = [&] { return reversals_of(singles, bits); },
                     .expected = as_signal({singles.rbegin(), singles.rend()}),
                     .quantity = Quantity::reversals}));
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
