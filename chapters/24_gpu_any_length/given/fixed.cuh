/// @file
/// The kernels that the emulator and `profile` can run. To try another length there, add its recipe to a list.
/// `./fftbook run 24 -- --n N` prints the planner's choice in this form.
#pragma once

#include "24_gpu_any_length/given/kernel.cuh"

namespace fftbook::ch24 {

template <typename Point, int A, int P, int B, int... Radix>
using Small = Layout<Point, Factors<A, P, B>, Radices<Radix...>, BlockSize<3, 32>, Padding<1, 2, 3>>;

/// Lengths that are short enough to work by hand, in blocks of three FFTs, and then some of the planner's choices.
using FixedFloats = Fixed<
    MixedRadix<Small<float2, 1, 1, 1, 1>>, MixedRadix<Small<float2, 2, 1, 3, 1>>, MixedRadix<Small<float2, 3, 1, 2, 1>>,
    MixedRadix<Small<float2, 2, 2, 2, 2>>, MixedRadix<Small<float2, 1, 12, 1, 3, 4>>,
    MixedRadix<Small<float2, 4, 6, 5, 3, 2>>, Bluestein<Small<float2, 1, 3, 1, 2, 2>>,
    Bluestein<Small<float2, 2, 11, 3, 2, 3, 4>>, Rader<Small<float2, 1, 5, 1, 4>>, Rader<Small<float2, 1, 7, 1, 3, 2>>,
    Rader<Small<float2, 3, 13, 2, 2, 3, 2>>,
    MixedRadix<Layout<float2, Factors<11, 13, 7>, Radices<13>, BlockSize<1, 96, 12>, Padding<10, 0, 0, Lanes::along>>>,
    Rader<
        Layout<float2, Factors<1, 1009, 1>, Radices<7, 9, 16>, BlockSize<2, 128, 8>, Padding<8, 0, 0, Lanes::across>>>,
    Bluestein<
        Layout<float2, Factors<1, 1019, 1>, Radices<8, 16, 16>, BlockSize<1, 128, 8>, Padding<0, 0, 0, Lanes::along>>>>;

using FixedDoubles = Fixed<MixedRadix<Small<double2, 4, 6, 5, 3, 2>>, Rader<Small<double2, 3, 13, 2, 2, 3, 2>>>;

template <typename PointType>
struct KernelsFor<Rows<PointType>> {
  using Point = PointType;
  using fixed = std::conditional_t<sizeof(Point) == sizeof(float2), FixedFloats, FixedDoubles>;
  static constexpr bool is_round_trip = false;

  static KernelSource source(const Recipe& recipe) {
    const std::string point = point_name<Point>;
    return {source_files(),
            "fftbook::ch24::fft_kernel<" + recipe.type(point) + ", fftbook::ch24::Rows<" + point + ">>",
            {keeping(recipe)}};
  }
};

}  // namespace fftbook::ch24
