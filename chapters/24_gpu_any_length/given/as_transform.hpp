/// @file
/// A plan, in the form that the tests, the program and the benchmark take.
#pragma once

#include "24_gpu_any_length/gpu_any_length.hpp"
#include "reference/transfer.hpp"

namespace fftbook::ch24 {

template <typename Point>
TransformOf<Point> as_transform(const Plan<Point>& plan) {
  return [plan](const Point* in, Point* out, int /*n*/, int batch, Direction direction) {
    plan.execute(in, out, batch, direction);
  };
}

/// The lengths in given/fixed.cuh that have the planner's own recipes: one for each method.
inline constexpr int planned_lengths[] = {1001, 1009, 1019};

}  // namespace fftbook::ch24
