/// @file
/// Chapter 15's contract: batches of transforms that live in registers.
///
/// A `Point` is `float2` or `double2`. All pointers are device pointers. An array holds `batch` transforms of length
/// `n`, end to end, and may have more than 2³¹ elements. An `out` does not overlap `in` and holds junk beforehand; `in`
/// is left as it is.
///
/// The device functions that you write have their contracts above them in the starter.
/// tests/chapters/15_gpu_registers/kernels.cuh wraps each in one of these, so that the tests can reach them one at a
/// time. fft() is in given/entry_points.cuh.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

#include "15_gpu_registers/given/block_layout.hpp"
#include "core/direction.hpp"

/// High-radix Stockham passes in registers.
namespace fftbook::ch15 {

/// Step `twiddle`: `out[j]` = `in[j]`·e^(−2πi·j·turns) for each j below `radix`, which is 2, 4, 10 or 32.
void twiddle_legs(const float2* in, float2* out, int radix, float turns);

/// One pass of a transform of `n` points, `points` to a thread. It merges transforms of length `l`, `radix` at a time.
struct Pass {
  int n, points, radix, l;

  bool operator==(const Pass& other) const = default;
};

/// The passes that the next two functions can run.
inline constexpr Pass tested_passes[] = {{8, 4, 2, 1},    {8, 4, 4, 2},     {16, 4, 4, 1},
                                         {32, 4, 2, 4},   {32, 4, 2, 16},   {32, 4, 4, 2},
                                         {512, 16, 2, 1}, {512, 16, 16, 2}, {1000, 10, 10, 10}};

/// Step `butterflies`: loads one transform in the strided layout, calls butterflies(), and stores it the same way.
void run_butterflies(const float2* in, float2* out, Pass pass);

/// Step `exchange`: the same, but it calls exchange().
void run_exchange(const float2* in, float2* out, Pass pass);

/// Step `transform`: the same, but it calls transform(). `n` is 2, 8, 12, 64, 360, 512 or 1000.
void run_transform(const float2* in, float2* out, int n);

/// Step `fft`: each transform of the batch, in one launch on `stream`. The inverse is divided by `n`.
/// @throws Error unless `fits<Point>(n)`.
template <typename Point>
void fft(const Point* in, Point* out, int n, std::int64_t batch, Direction direction, cudaStream_t stream = nullptr);

}  // namespace fftbook::ch15
