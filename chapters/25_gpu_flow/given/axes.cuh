/// @file
/// The stage that does one axis: as rows, as tiles of columns, or in several passes if it is too long for those.
#pragma once

#include <algorithm>

#include "25_gpu_flow/given/fixed.cuh"
#include "25_gpu_flow/gpu_flow.hpp"

namespace fftbook::ch25 {

template <typename Ends>
using SharedKernel = std::shared_ptr<const ch24::Kernel<Ends>>;

template <typename Ends>
bool has_kernel(std::int64_t n) {
  return n < (1 << 16) && !ch24::Kernel<Ends>::recipes(static_cast<int>(n)).empty();
}

/// The best kernel for that length, or null if no block can hold it.
template <typename Ends>
SharedKernel<Ends> kernel_for(std::int64_t n) {
  if (n >= (1 << 16)) return nullptr;
  const std::vector<ch24::Recipe> recipes = ch24::Kernel<Ends>::recipes(static_cast<int>(n));
  return recipes.empty() ? nullptr : std::make_shared<ch24::Kernel<Ends>>(recipes.front());
}

/// The radices of a long axis's passes, the greatest first, or none. They are as few and as even as will fit a tile.
template <typename Point>
std::vector<unsigned> radices_for(unsigned n) {
  std::vector<unsigned> primes;
  for (unsigned factor = 2; n > 1; ++factor) {
    if (factor * factor > n) factor = n;
    for (; n % factor == 0; n /= factor) primes.insert(primes.begin(), factor);
  }
  // A tile of a greater radix is so narrow that one more pass costs less.
  const unsigned greatest = std::max<unsigned>(primes.front(), 16384 / sizeof(Point));
  for (std::size_t count = 2; count <= primes.size(); ++count) {
    std::vector<unsigned> radices(count, 1);
    for (const unsigned prime : primes) *std::ranges::min_element(radices) *= prime;
    std::ranges::sort(radices, std::greater());
    const auto fits = [&](unsigned radix) { return radix <= greatest && has_kernel<LaterOfLong<Point>>(radix); };
    if (std::ranges::all_of(radices, fits)) return radices;
  }
  return {};
}

template <typename Point, Lanes StoreLanes>
std::optional<Stage<Point>> long_stage(Axis axis) {
  const auto n = static_cast<unsigned>(axis.n);
  const std::vector<unsigned> radices = radices_for<Point>(n);
  if (radices.empty()) return std::nullopt;
  const auto first = kernel_for<FirstOfLong<Point, StoreLanes>>(radices.front());
  std::vector<SharedKernel<LaterOfLong<Point>>> later;
  std::string name = std::to_string(n) + " in passes of " + std::to_string(radices.front());
  for (std::size_t i = 1; i < radices.size(); ++i) {
    later.push_back(kernel_for<LaterOfLong<Point>>(radices[i]));
    name += " × " + std::to_string(radices[i]);
  }
  // Chapter 03's bit reversal, for any radices: the last pass merges pieces whose numbers differ in their lowest digit.
  std::vector<unsigned> places(n / radices.front());
  const std::vector<int> digits(radices.rbegin(), radices.rend() - 1);
  for (std::size_t piece = 0; piece < places.size(); ++piece)
    places[piece] = radices.front() * ch24::reversed_digits(static_cast<int>(piece), digits);
  const auto starts = std::make_shared<DeviceBuffer<unsigned>>(places.size());
  starts->upload(places.data());

  const auto run = [=](const Call<Point>& call) {
    const std::int64_t size = axis.count * axis.n * axis.width;
    first->run({call.in, call.out, n, radices.front(), axis.width, starts->data(), call.before, call.is_real},
               size / radices.front(), call.stream);
    unsigned l = radices.front();
    for (std::size_t i = 1; i < radices.size(); l *= radices[i++]) {
      const Scale<Point> after = l * radices[i] == n ? call.after : Scale<Point>{};
      later[i - 1]->run({call.out, l, radices[i], axis.width, after}, size / radices[i], call.stream);
    }
  };
  return Stage<Point>{name, run, false};
}

template <typename Point>
std::optional<Stage<Point>> stage_for(Axis axis) {
  const std::string length = std::to_string(axis.n);
  if (axis.width == 1) {
    if (const auto kernel = kernel_for<Lines<Point>>(axis.n)) {
      return Stage<Point>{"rows of " + length, [=](const Call<Point>& call) {
                            kernel->run({{call.in, call.out, call.before, call.after}}, axis.count, call.stream);
                          }};
    }
  } else if (const auto kernel = kernel_for<Columns<Point>>(axis.n)) {
    return Stage<Point>{"columns of " + length, [=](const Call<Point>& call) {
                          kernel->run({call.in, call.out, axis.n, axis.width, call.before, call.after},
                                      axis.count * axis.width, call.stream);
                        }};
  }
  if (axis.n > std::numeric_limits<int>::max()) return std::nullopt;
  return axis.width < 4 ? long_stage<Point, Lanes::along>(axis) : long_stage<Point, Lanes::across>(axis);
}

template std::optional<Stage<float2>> stage_for(Axis);
template std::optional<Stage<double2>> stage_for(Axis);

}  // namespace fftbook::ch25
