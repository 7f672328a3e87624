// Finds a recipe's padding by counting the bank conflicts of the first few warps of each pass.

#include <algorithm>
#include <array>

#include "24_gpu_any_length/given/costs.hpp"

namespace fftbook::ch24 {
namespace {

/// The turns that shared memory takes for each element of a pass. `first_leg(line, b)` is where a butterfly starts.
double turns_of(int lines, int count, bool is_across, const Job& job, const auto& first_leg) {
  const int banks = 128 / job.point_bytes, sample = std::min(lines * count, 128);
  int turns = 0;
  for (int start = 0; start < sample; start += banks) {
    std::array<int, 16> uses{};
    for (int id = start; id < std::min(sample, start + banks); ++id)
      ++uses[(is_across ? first_leg(id % lines, id / lines) : first_leg(id / count, id % count)) % banks];
    turns += std::ranges::max(uses);
  }
  return static_cast<double>(turns) * banks / sample;
}

double turns_of(const Recipe& recipe, const Job& job) {
  const int first = recipe.first, last = recipe.last, slots = recipe.slots();
  // Rader's order of slots, and a reversed one, are as good as random.
  const bool is_rader = recipe.method == Method::rader;
  const auto slot_of = [&](int index) { return is_rader ? index * index * 7 % slots : index; };
  const double outer =
      turns_of(recipe.ffts, recipe.n() / first, job.loads_across, job,
               [&](int f, int b) { return recipe.place(f * first * last + b % last, slot_of(b / last)); }) +
      turns_of(recipe.ffts, recipe.n() / last, job.stores_across, job,
               [&](int f, int b) { return recipe.place((f * first + b % first) * last, slot_of(b / first)); });

  double inner = 0;
  int span = slots;
  for (const int radix : recipe.radices) {
    const int stride = span / radix;
    const bool is_twice = stride > 1 && (recipe.method != Method::mixed_radix || job.is_round_trip);
    inner += (is_twice ? 4 : 2) *
             turns_of(recipe.rows(), slots / radix, recipe.is_across_rows, job,
                      [&](int row, int b) { return recipe.place(row, b / stride * span + b % stride); });
    span = stride;
  }
  return outer * recipe.middle + (slots > 1 ? inner * slots : 0);
}

}  // namespace

void choose_padding(Recipe& recipe, const Job& job) {
  const Recipe bare = recipe;
  const int blocks = resident_blocks(bare, job);
  const auto cost = [&](const Recipe& padded) {
    const double growth = static_cast<double>(padded.shared_elements()) / bare.shared_elements();
    const int fitting = resident_blocks(padded, job);
    return fitting == 0 ? 1e30 : turns_of(padded, job) * (1 + growth / 20) * blocks / fitting;
  };
  double least = cost(recipe);
  for (const bool is_across : {false, true}) {
    Recipe best = bare;
    best.is_across_rows = is_across;
    double its_cost = cost(best);
    // One number at a time, and the first again once the others have moved.
    for (int Recipe::*const gap : {&Recipe::after_row, &Recipe::after_group, &Recipe::after_fft, &Recipe::after_row}) {
      Recipe tried = best;
      for (tried.*gap = 0; tried.*gap < 128 / job.point_bytes; ++(tried.*gap)) {
        if (const double turns = cost(tried); turns < its_cost) best = tried, its_cost = turns;
      }
    }
    if (its_cost < least) recipe = best, least = its_cost;
  }
}

}  // namespace fftbook::ch24
