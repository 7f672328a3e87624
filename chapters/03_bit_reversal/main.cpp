// Chapter 03's experiment: the table for N = 8, what its symmetry saves, and what the permutation costs.

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "bit_reversal.hpp"
#include "core/lengths.hpp"
#include "reference/reference.hpp"
#include "report/program.hpp"
#include "timing/timer.hpp"

using namespace fftbook;

namespace {

using Indices = std::vector<std::size_t>;

void validate_table(Report& report, const Indices& table) {
  const bool right = table == reference_bit_reversal(table.size());
  report.validate(fmt::format("The table for N = {}", table.size()), right ? 0 : 1);
}

void show_example(Report& report) {
  Indices rev(8);
  for (std::size_t i = 0; i < 8; ++i) rev[i] = ch03::reverse_bits(i, 3);
  validate_table(report, rev);

  Table table{"example",
              {{"index", "i"},
               {"binary", "binary"},
               {"backwards", "backwards"},
               {"reversed", "rev(i)"},
               {"mirror", "7 − rev(7 − i)"},
               {"shift", "rev(i − 4) + 1"}}};
  for (std::size_t i = 0; i < 8; ++i) {
    table.add({i, fmt::format("{:03b}", i), fmt::format("{:03b}", rev[i]), rev[i], 7 - rev[7 - i],
               i < 4 ? Cell() : rev[i - 4] + 1});
  }
  report.heading("N = 8, and the two symmetries");
  report.table(table);
}

Race race_tables(Report& report, std::size_t n) {
  const ch03::Reversal reverse = [bits = std::countr_zero(n)](std::size_t i) { return ch03::reverse_bits(i, bits); };
  Indices table(n, n);
  ch03::fill_by_symmetry(table, reverse);
  validate_table(report, table);
  return race(cpu_timer([&] { ch03::fill_by_symmetry(table, reverse); }), cpu_timer([&] {
                for (std::size_t i = 0; i < n; ++i) table[i] = reverse(i);
              }));
}

Race race_copy(Report& report, const Signal& input) {
  Signal data = input;
  ch03::permute(data);
  report.validate(fmt::format("The permutation of length {}", data.size()),
                  relative_error(data, in_bit_reversed_order(input, data.size())));
  return race(cpu_timer([&] { ch03::permute(data); }), cpu_timer([&] { std::ranges::copy(input, data.begin()); }));
}

void measure_costs(Report& report, std::size_t longest, std::size_t seed) {
  Table table{"rows",
              {{"n", "N"},
               {"table_seconds", "table", Show::seconds},
               {"symmetry_seconds", "by symmetry", Show::seconds},
               {"speedup", "speed-up", Show::times},
               {"permute_seconds", "permute", Show::seconds},
               {"copy_seconds", "copy", Show::seconds}}};
  Series plain{"table"}, mirrored{"table by symmetry"}, permute{"permute"}, copy{"copy"};
  for (const std::size_t n : powers_of_two(64, longest, 4)) {
    const auto length = static_cast<double>(n);
    const Race tables = race_tables(report, n);
    const Race moves = race_copy(report, random_signal(n, seed + n));
    plain.add(length, tables.peer_seconds / length);
    mirrored.add(length, tables.seconds / length);
    permute.add(length, moves.seconds / length);
    copy.add(length, moves.peer_seconds / length);
    table.add({n, plain.y.back(), mirrored.y.back(), tables.speedup, permute.y.back(), copy.y.back()});
  }
  report.heading("Time for each element");
  report.table(table);
  report.chart(log_chart("Bit reversal", "seconds for each element", {plain, mirrored, permute, copy}));
}

}  // namespace

int main(int argc, char** argv) {
  Program program("03", "Prints the bit-reversal table for N = 8, then times tables and permutations as N grows.");
  std::size_t longest = 1 << 22;
  program.power_of_two("--max-n", longest, 256, 1 << 26, "The longest array to time");
  return program.run(argc, argv, [&](Report& report) {
    show_example(report);
    measure_costs(report, longest, program.seed());
  });
}
