/// @file
/// fft(), which picks one of the exercise's kernels by a length that is known only at run time.
/// The build compiles this after the exercise, in the same translation unit.
#pragma once

#include <string>
#include <utility>

#include "core/error.hpp"

namespace fftbook::ch15 {

template <typename Point>
void fft(const Point* in, Point* out, int n, std::int64_t batch, Direction direction, cudaStream_t stream) {
  if (!fits<Point>(n)) {
    throw Error("chapter 15 has no kernel for N = " + std::to_string(n) + " that fits this card. Chapter 16's plan " +
                "takes any power of two, and chapter 17's Bluestein any length up to 4096.");
  }
  KernelLengths::dispatch(n, [&]<std::size_t N>() {
    // No card has room for more, so it is not worth compiling.
    if constexpr (N * sizeof(Point) <= most_bytes) launch<Point, N>(in, out, batch, direction, stream);
  });
}

template void fft(const float2*, float2*, int, std::int64_t, Direction, cudaStream_t);
template void fft(const double2*, double2*, int, std::int64_t, Direction, cudaStream_t);

}  // namespace fftbook::ch15
