/// @file
/// A plan, in the form that the programs and benchmarks time.
#pragma once

#include "16_gpu_large/gpu_large.hpp"
#include "reference/transfer.hpp"

namespace fftbook::ch16 {

/// The plan must outlive the result.
template <typename Point>
TransformOf<Point> as_transform(const Plan<Point>& plan) {
  return [&plan](const Point* in, Point* out, int /*n*/, int batch, Direction direction) {
    plan.execute(in, out, batch, direction);
  };
}

}  // namespace fftbook::ch16
