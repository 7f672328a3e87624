/// @file
/// The members of Plan that are written for you.
#pragma once

#include <bit>

#include "16_gpu_large/given/tuner.cuh"

namespace fftbook::ch16 {

inline int checked_length(int n, std::int64_t most_batch) {
  if (n < 2 || n > longest || !std::has_single_bit(static_cast<unsigned>(n)))
    throw Error("a plan's length must be a power of two from 2 to 2^30, not " + std::to_string(n));
  if (most_batch < 1) throw Error("a plan's batch must be at least 1");
  return n;
}

template <typename Point>
bool can_run(const Recipe& recipe, int n) {
  if (recipe.empty()) return ch15::fits<Point>(n);
  if (recipe.size() == 1) return recipe.front() == Pass{1, n, 1} && fits_cluster<Point>(n);
  std::int64_t l = 1;
  for (const Pass& pass : recipe) {
    if (pass.l != l || !Radices::has(pass.radix) || pass.width > n / pass.radix) return false;
    if (!std::has_single_bit(static_cast<unsigned>(pass.width)) || !Block<Point>(pass).fits(card_limits()))
      return false;
    l *= pass.radix;
  }
  return l == n && recipe.size() <= 3;
}

template <typename Point>
Recipe recipe_for(int n, std::int64_t batch, Effort effort) {
  return ch15::fits<Point>(n) ? Recipe() : cheapest(n, options_for<Point>(n, batch, effort));
}

template <typename Point>
Plan<Point>::Plan(int n, std::int64_t most_batch, Effort effort)
    : Plan(n, most_batch, recipe_for<Point>(checked_length(n, most_batch), most_batch, effort)) {}

template <typename Point>
Plan<Point>::Plan(int n, std::int64_t most_batch, Recipe recipe)
    : n_(checked_length(n, most_batch)), most_batch_(most_batch), recipe_(std::move(recipe)) {
  if (!can_run<Point>(recipe_, n))
    throw Error("this card cannot do N = " + std::to_string(n) + " as " + to_string(recipe_));
  if (recipe_.size() == 3) spare_ = std::make_unique<DeviceBuffer<Point>>(n * most_batch);
}

template <typename Point>
void Plan<Point>::execute(const Point* in, Point* out, std::int64_t batch, Direction direction,
                          cudaStream_t stream) const {
  if (batch < 1 || batch > most_batch_)
    throw Error("this plan takes a batch of 1 to " + std::to_string(most_batch_) + ", not " + std::to_string(batch));
  if (recipe_.empty()) return ch15::fft(in, out, n_, batch, direction, stream);
  if (recipe_.size() == 1) return run_cluster(in, out, n_, batch, direction, stream);
  run_passes(in, out, batch, direction, stream);
}

template class Plan<float2>;
template class Plan<double2>;

}  // namespace fftbook::ch16
