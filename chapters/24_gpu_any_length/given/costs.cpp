#include "24_gpu_any_length/given/costs.hpp"

#include <algorithm>
#include <cmath>

namespace fftbook::ch24 {
namespace {

/// The arithmetic instructions for each leg of a butterfly, counted in the code that chapter 11 writes.
double arithmetic(int radix) {
  constexpr double generated[] = {0,    0,    2,    4.7,  4,    7.2,  8,    9.4,  7,    11.1, 10.8,
                                  13.6, 10,   15.7, 13.1, 14,   10,   19.8, 14.9, 21.8, 13.6, 16.4,
                                  17.5, 25.8, 14,   17,   19.5, 18.1, 16,   31.9, 17.9, 33.9, 13.5};
  return radix <= 32 ? generated[radix] : radix + 3;
}

double twiddle_work(int radix) { return radix == 1 ? 0 : 8.0 * radix - 10; }

/// What a block does, summed over its threads, the instructions of its busiest thread, and those of its code.
struct Totals {
  int threads;
  double instructions = 0, accesses = 0, longest_path = 0, code_size = 0;

  /// A warp costs the same however few of its lanes have a butterfly.
  void add(int butterflies, double its_arithmetic, double its_accesses) {
    constexpr int indexing = 16;
    const int lanes = (butterflies + 31) / 32 * 32, rounds = (butterflies + threads - 1) / threads;
    instructions += lanes * (its_arithmetic + its_accesses + indexing);
    code_size += its_arithmetic + its_accesses;
    accesses += lanes * its_accesses;
    longest_path += rounds * (its_arithmetic + its_accesses + indexing);
  }
};

Totals totals_of(const Recipe& recipe, const Job& job) {
  const int points = recipe.ffts * recipe.n(), slots = recipe.rows() * recipe.slots();
  const bool is_bluestein = recipe.method == Method::bluestein, is_rader = recipe.method == Method::rader;
  const int trips = recipe.method == Method::mixed_radix && !job.is_round_trip ? 1 : 2;
  Totals totals{recipe.threads};
  for (const int radix : {recipe.first, recipe.last}) {
    // Rader's slots are scattered, so each access to one meets bank conflicts.
    totals.add(points / radix, radix * (arithmetic(radix) + (is_bluestein ? 8 : 4)) + twiddle_work(radix),
               radix * (is_rader ? 4.5 : 2.5) + (is_bluestein ? 1 : 0) + (radix > 1 ? 2 : 0));
  }
  for (std::size_t i = 0; i < recipe.radices.size() && recipe.slots() > 1; ++i) {
    const int radix = recipe.radices[i];
    const double work = radix * arithmetic(radix);
    if (i + 1 == recipe.radices.size()) {
      totals.add(slots / radix, trips * work + (trips - 1) * 4 * radix, (1.3 + trips) * radix);
    } else {
      for (int trip = 0; trip < trips; ++trip) totals.add(slots / radix, work + twiddle_work(radix), 2.6 * radix + 2);
    }
  }
  return totals;
}

/// Enough that the compiler seldom has to keep a value in local memory.
int registers_for(const Recipe& recipe, const Job& job) {
  const int together = std::clamp(recipe.rows() * recipe.slots() / recipe.threads, 8, 16);
  const int radix = std::max({recipe.first, recipe.last, std::ranges::max(recipe.radices), together});
  const int needed = (2 * radix + 14) * job.point_bytes / 8 + (radix > 32 ? radix + 20 : radix > 16 ? 28 : 14);
  return std::min(255, (needed + 7) / 8 * 8);
}

}  // namespace

double row_work(const std::vector<int>& radices) {
  double slots = 1, each = 0;
  for (const int radix : radices) {
    slots *= radix;
    each += arithmetic(radix) + 12 + 16.0 / radix + radix / 8.0;
  }
  return slots * each;
}

std::size_t carve_out(std::size_t block_bytes, std::size_t most_bytes) {
  constexpr std::size_t reserved = 1 << 10, cache = 32 << 10;
  return std::max(block_bytes + reserved, most_bytes > 4 * cache ? most_bytes + reserved - cache : most_bytes);
}

int resident_blocks(const Recipe& recipe, const Job& job) {
  const std::size_t bytes = std::size_t{1} * recipe.shared_elements() * job.point_bytes;
  if (recipe.threads > 1024 || bytes > job.shared_bytes) return 0;
  const auto by_memory = static_cast<int>(carve_out(bytes, job.shared_bytes) / (bytes + 1024));
  // Each of a multiprocessor's four parts has its own registers. Cards with less shared memory also hold fewer warps.
  const int warps = std::min(16384 / 32 / registers_for(recipe, job) * 4, job.shared_bytes > (160 << 10) ? 64 : 32);
  return std::min({by_memory, warps * 32 / recipe.threads, 16});
}

// The numbers here are fitted to the times of some thousands of recipes on an H100.
double cost_of(const Recipe& recipe, const Job& job) {
  const int blocks = resident_blocks(recipe, job), points = recipe.ffts * recipe.n();
  if (blocks == 0) return INFINITY;
  const auto rounds = [&](int radix) { return (points / radix - 1) / (recipe.threads * std::max(1, 16 / radix)) + 1; };

  const auto run = [&](int radix, bool is_across) {
    return job.point_bytes * (is_across ? recipe.ffts : radix == 1 ? points : recipe.n() / radix);
  };
  const auto excess = [](int radix) { return std::clamp(radix - 16, 0, 16) / 16.0; };

  // Memory is slower when a warp moves short runs, when two rounds each store a part of one sector, and when a thread
  // has a long way to go between its loads and its stores.
  const int loaded = run(recipe.first, job.loads_across), stored = run(recipe.last, job.stores_across);
  const bool looks_up_bins = recipe.method == Method::mixed_radix && recipe.radices.size() > 1 && !job.is_round_trip;
  double memory = 1 + (job.loads_across ? 14.3 / std::min(loaded, 256) : 1.0 / loaded + 0.05 * excess(recipe.first));
  if (!job.stores_across)
    memory += 2.5 / stored + 0.02 * excess(std::max(recipe.last, std::ranges::max(recipe.radices)));
  if (stored % 32 != 0) memory += 0.083 * (1 - 1.0 / rounds(recipe.last));
  if (looks_up_bins) memory += 0.3 / recipe.last;
  memory += 0.04 * (1 - 1.0 / rounds(recipe.first)) + 0.02 / blocks;

  // A block that is alone cannot work while it waits. Many blocks in different places of a long kernel overflow the
  // cache of instructions. Any wait counts for more when little data is in flight.
  const Totals totals = totals_of(recipe, job);
  const double crowding = 0.9 / blocks + std::max(0.0, totals.code_size - 1500) * (blocks - 1) / 40000;
  const double in_flight = blocks * points * job.point_bytes / 65536.0;
  const double work = (totals.instructions / 356 + totals.accesses / 62) / points * (1 + crowding) +
                      (totals.longest_path / 13500 + 0.084 + 0.169 * rounds(recipe.first)) / in_flight;

  // Nearly the greater of the two.
  const auto eighth_power = [](double x) { return (x * x) * (x * x) * (x * x) * (x * x); };
  return std::sqrt(std::sqrt(std::sqrt(eighth_power(memory) + eighth_power(work))));
}

}  // namespace fftbook::ch24
