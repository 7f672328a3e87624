/// @file
/// Chapter 09's contract: NVIDIA's library, made to follow this workbook's conventions.
///
/// All pointers are device pointers, lengths need not be powers of two, and no array has 2³¹ elements or more.
/// Arrays of several dimensions are stored row by row: the last index changes fastest. You may call cuFFT and
/// ch06::scale().
#pragma once

#include "core/direction.hpp"
#include "gpu/cufft_plan.hpp"

/// NVIDIA's cuFFT.
namespace fftbook::ch09 {

/// A table of `rows` rows that start `row_length` elements apart. Only the first `columns` elements of each row are
/// in use, and the others must not be touched.
struct Layout {
  int rows;        ///< At least 1.
  int columns;     ///< From 1 to `row_length`.
  int row_length;  ///< Element (r, c) is at r·`row_length` + c.
};

/// Step `normalise`: divides each element that is in use by `n`, in a kernel.
void normalise(float2* data, Layout layout, int n);

/// Step `batch`: a complex plan for `batch` transforms of length `n`, end to end.
CufftPlan plan_1d(int n, int batch);

/// Step `batch`: runs a complex plan, and divides by `n` if this is the inverse.
/// @param plan for `batch` transforms, end to end.
/// @param in is left as it is, unless it is also `out`.
/// @param out is either `in` itself or does not overlap it.
/// @param n the points in one transform: in several dimensions, the product of their lengths.
/// @param batch as the plan was made for.
/// @param direction forward or inverse.
void execute(const CufftPlan& plan, const float2* in, float2* out, int n, int batch, Direction direction);

/// Step `axes`: a complex plan for one array of `rows` × `columns`. Each length is at least 2.
CufftPlan plan_2d(int rows, int columns);

/// Step `axes`: a complex plan for one array of `planes` × `rows` × `columns`. Each length is at least 2.
CufftPlan plan_3d(int planes, int rows, int columns);

/// Step `columns`: transforms each column that is in use, in place. The inverse is divided by `layout.rows`, which is
/// at least 2.
void transform_columns(float2* data, Layout layout, Direction direction);

/// Step `real`: for each of `batch` real signals of length `n`, from 2 up, bins 0 to n/2 of its transform.
/// @param in n·batch samples, end to end, which are left as they are.
/// @param out (n/2 + 1)·batch bins, end to end, with n/2 rounded down.
/// @param n the samples in one signal.
/// @param batch at least 1.
void real_forward(const float* in, float2* out, int n, int batch);

/// Step `real`: undoes real_forward(), division by `n` included. `in` is left as it is.
void real_inverse(const float2* in, float* out, int n, int batch);

}  // namespace fftbook::ch09
