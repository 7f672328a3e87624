/// @file
/// Complex arithmetic on `float2` and `double2`, whose `x` is the real part and whose `y` is the imaginary part.
#pragma once

#include <cuda_runtime.h>

namespace fftbook {

/// The type of each part of a `Point`: `float` for `float2`, and `double` for `double2`.
template <typename Point>
using RealOf = decltype(Point::x);

/// The sum.
__host__ __device__ inline float2 operator+(float2 a, float2 b) { return {a.x + b.x, a.y + b.y}; }
__host__ __device__ inline double2 operator+(double2 a, double2 b) { return {a.x + b.x, a.y + b.y}; }

/// The difference.
__host__ __device__ inline float2 operator-(float2 a, float2 b) { return {a.x - b.x, a.y - b.y}; }
__host__ __device__ inline double2 operator-(double2 a, double2 b) { return {a.x - b.x, a.y - b.y}; }

/// The complex product.
__host__ __device__ inline float2 operator*(float2 a, float2 b) {
  return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}
__host__ __device__ inline double2 operator*(double2 a, double2 b) {
  return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

/// Both parts times a real number.
__host__ __device__ inline float2 operator*(float factor, float2 a) { return {factor * a.x, factor * a.y}; }
__host__ __device__ inline double2 operator*(double factor, double2 a) { return {factor * a.x, factor * a.y}; }
__host__ __device__ inline float2 operator*(float2 a, float factor) { return factor * a; }
__host__ __device__ inline double2 operator*(double2 a, double factor) { return factor * a; }

/// The complex conjugate.
__host__ __device__ inline float2 conjugate(float2 a) { return {a.x, -a.y}; }
__host__ __device__ inline double2 conjugate(double2 a) { return {a.x, -a.y}; }

}  // namespace fftbook
