/// @file
/// The text that NVRTC gets for each kind of ends, and the kernels that the emulator and `profile` have in its place.
#pragma once

#include "24_gpu_any_length/given/kernel.cuh"

namespace fftbook::ch25 {

FFTBOOK_EMBED(ends_text, "25_gpu_flow/given/ends.cuh");
FFTBOOK_EMBED(long_axis_text, "25_gpu_flow/given/long_axis.cuh");
FFTBOOK_EMBED(modes_text, "25_gpu_flow/given/modes.hpp");
FFTBOOK_EMBED(spectral_text, "25_gpu_flow/given/spectral.cuh");

static KernelSource source_of(const std::string& kernel, const std::string& option) {
  KernelSource source{ch24::source_files(), kernel, {option}};
  source.files.insert(source.files.end(), {{"25_gpu_flow/given/ends.cuh", ends_text},
                                           {"25_gpu_flow/given/long_axis.cuh", long_axis_text},
                                           {"25_gpu_flow/given/modes.hpp", modes_text},
                                           {"25_gpu_flow/given/spectral.cuh", spectral_text},
                                           {"gpu_flow.cu", flow_text}});
  return source;
}

/// Chapter 24's ends under a name of this chapter's, so that it can have other kernels.
template <typename Point>
struct Lines : ch24::Rows<Point> {};

template <typename Point, int A, int P, int B, int Ffts, int Threads, int... Radix>
using Block = ch24::Layout<Point, ch24::Factors<A, P, B>, ch24::Radices<Radix...>, ch24::BlockSize<Ffts, Threads>,
                           ch24::Padding<0, 1, 1>>;

template <typename Point, int A, int B, int Ffts, int Threads>
using TwoPasses = ch24::MixedRadix<Block<Point, A, 1, B, Ffts, Threads, 1>>;

template <typename Point>
using Four = TwoPasses<Point, 2, 2, 4, 32>;
template <typename Point>
using Six = TwoPasses<Point, 2, 3, 4, 32>;
using Sixteen = TwoPasses<float2, 4, 4, 8, 32>;
using SixtyFour = TwoPasses<float2, 8, 8, 16, 128>;
using Wide = ch24::MixedRadix<Block<float2, 8, 8, 8, 8, 256, 8>>;

/// The lengths 4 and 6 in both precisions, and `More` in float.
template <typename Point, typename... More>
using FixedFor = std::conditional_t<sizeof(Point) == sizeof(float2), ch24::Fixed<Four<Point>, Six<Point>, More...>,
                                    ch24::Fixed<Four<Point>, Six<Point>>>;

template <typename Point>
using FixedPlanes =
    std::conditional_t<sizeof(Point) == sizeof(float2),
                       ch24::Fixed<PlaneLayout<float2, 2, 1, 2, 2, 3, 32>, PlaneLayout<float2, 2, 3, 4, 2, 3, 32>,
                                   PlaneLayout<float2, 3, 1, 5, 1, 3, 32>, PlaneLayout<float2, 16, 1, 16, 1, 8, 128>,
                                   PlaneLayout<float2, 16, 4, 16, 4, 1, 256>>,
                       ch24::Fixed<PlaneLayout<double2, 2, 3, 4, 2, 3, 32>>>;

template <typename PointType, typename FixedList, bool IsRoundTrip = false>
struct KernelsOf {
  using Point = PointType;
  using fixed = FixedList;
  static constexpr bool is_round_trip = IsRoundTrip;

  /// `ends` is named from the namespace fftbook, and has a $ for the Point.
  static KernelSource source_with(const ch24::Recipe& recipe, std::string ends) {
    const std::string point = ch24::point_name<Point>;
    if (const std::size_t place = ends.find('$'); place != std::string::npos) ends.replace(place, 1, point);
    const std::string method =
        IsRoundTrip ? "fftbook::ch25::Squared<" + recipe.layout(point) + ">" : recipe.type(point);
    return source_of("fftbook::ch24::fft_kernel<" + method + ", fftbook::" + ends + ">", ch24::keeping(recipe));
  }
};

}  // namespace fftbook::ch25

namespace fftbook::ch24 {

template <typename Point>
struct KernelsFor<ch25::Lines<Point>> : ch25::KernelsOf<Point, ch25::FixedFor<Point, ch25::Sixteen, ch25::Wide>> {
  static KernelSource source(const Recipe& recipe) { return KernelsFor::source_with(recipe, "ch24::Rows<$>"); }
};

template <typename Point>
struct KernelsFor<ch25::Columns<Point>>
    : ch25::KernelsOf<Point, ch25::FixedFor<Point, ch25::Sixteen, ch25::SixtyFour, ch25::Wide>> {
  static KernelSource source(const Recipe& recipe) { return KernelsFor::source_with(recipe, "ch25::Columns<$>"); }
};

template <typename Point, Lanes StoreLanes>
struct KernelsFor<ch25::FirstOfLong<Point, StoreLanes>> : ch25::KernelsOf<Point, ch25::FixedFor<Point>> {
  static KernelSource source(const Recipe& recipe) {
    const std::string lanes = StoreLanes == Lanes::along ? "along" : "across";
    return KernelsFor::source_with(recipe, "ch25::FirstOfLong<$, fftbook::ch24::Lanes::" + lanes + ">");
  }
};

template <typename Point>
struct KernelsFor<ch25::LaterOfLong<Point>> : ch25::KernelsOf<Point, ch25::FixedFor<Point>> {
  static KernelSource source(const Recipe& recipe) { return KernelsFor::source_with(recipe, "ch25::LaterOfLong<$>"); }
};

template <>
struct KernelsFor<ch25::InverseLaplacian>
    : ch25::KernelsOf<float2, Fixed<ch25::Four<float2>, ch25::Six<float2>, ch25::Sixteen>> {
  static KernelSource source(const Recipe& recipe) { return source_with(recipe, "ch25::InverseLaplacian"); }
};

template <>
struct KernelsFor<ch25::Velocity> : ch25::KernelsOf<float2, Fixed<ch25::Four<float2>, ch25::Sixteen, ch25::SixtyFour>> {
  static KernelSource source(const Recipe& recipe) { return source_with(recipe, "ch25::Velocity"); }
};

template <>
struct KernelsFor<ch25::Stress> : ch25::KernelsOf<float2, KernelsFor<ch25::Velocity>::fixed> {
  static KernelSource source(const Recipe& recipe) { return source_with(recipe, "ch25::Stress"); }
};

template <>
struct KernelsFor<ch25::KeptRows> : ch25::KernelsOf<float2,
                                                    Fixed<ch25::Squared<ch25::Block<float2, 1, 4, 1, 4, 32, 2, 2>>,
                                                          ch25::Squared<ch25::Block<float2, 1, 16, 1, 8, 32, 4, 4>>,
                                                          ch25::Squared<ch25::Block<float2, 1, 64, 1, 16, 128, 8, 8>>>,
                                                    true> {
  static KernelSource source(const Recipe& recipe) { return source_with(recipe, "ch25::KeptRows"); }
};

}  // namespace fftbook::ch24
