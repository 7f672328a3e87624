/// @file
/// The stage that does two axes in one block.
#pragma once

#include <array>

#include "25_gpu_flow/given/fixed.cuh"
#include "25_gpu_flow/gpu_flow.hpp"

namespace fftbook::ch25 {

/// A PlaneLayout's numbers, as values.
struct PlaneRecipe {
  int r1, r2, c1, c2, planes, threads;

  [[nodiscard]] std::size_t shared_elements() const { return std::size_t{1} * planes * r1 * r2 * (c1 * (c2 | 1) | 1); }
};

/// The greater of two radices that multiply to `n`, as near 16 as can be, or else 0.
inline int first_radix(std::size_t n) {
  for (const std::size_t greatest : {16, 32}) {
    for (std::size_t radix = greatest; radix * greatest >= n && radix > 1; --radix) {
      if (n % radix == 0) return static_cast<int>(radix);
    }
  }
  return 0;
}

template <typename Point>
using PlaneLaunch = std::function<void(Planes<Point>, unsigned blocks, cudaStream_t)>;

/// A kernel for planes of that size, if this card has the room.
template <typename Point, typename... Layouts>
std::optional<std::pair<PlaneRecipe, PlaneLaunch<Point>>> plane_kernel_for(std::size_t height, std::size_t width,
                                                                           ch24::Fixed<Layouts...> /*list*/) {
  const std::size_t most_elements = card_limits().shared_bytes / sizeof(Point);
#if FFTBOOK_HAS_NVRTC
  const int r1 = first_radix(height), c1 = first_radix(width), points = static_cast<int>(height * width);
  if (r1 == 0 || c1 == 0) return std::nullopt;
  PlaneRecipe recipe{r1, static_cast<int>(height) / r1, c1, static_cast<int>(width) / c1, std::max(1, 2048 / points),
                     0};
  // With over 512 threads, each has only 64 registers.
  const int most_threads = std::max(r1, c1) * sizeof(Point) <= 128   ? 1024
                           : std::max(r1, c1) * sizeof(Point) <= 256 ? 512
                                                                     : 256;
  recipe.threads = std::min(most_threads, (recipe.planes * points / 16 + 31) / 32 * 32);
  if (recipe.shared_elements() > most_elements) return std::nullopt;
  std::string name = std::string("fftbook::ch25::plane_kernel<fftbook::ch25::PlaneLayout<") + ch24::point_name<Point>;
  for (const int number : {recipe.r1, recipe.r2, recipe.c1, recipe.c2, recipe.planes, recipe.threads})
    name += ", " + std::to_string(number);
  const Launcher launch =
      load_kernel(source_of(name + ">>", ch24::keeping(std::vector{recipe.r1, recipe.r2, recipe.c1, recipe.c2})),
                  recipe.threads, recipe.shared_elements() * sizeof(Point));
  return {{recipe, [launch](Planes<Point> job, unsigned blocks, cudaStream_t stream) {
             void* arguments[] = {&job};
             launch(blocks, stream, arguments);
           }}};
#else
  using Entry = std::pair<PlaneRecipe, void (*)(Planes<Point>)>;
  for (const Entry& entry :
       {Entry{{Layouts::r1, Layouts::r2, Layouts::c1, Layouts::c2, Layouts::planes, Layouts::threads},
              plane_kernel<Layouts>}...}) {
    const PlaneRecipe recipe = entry.first;
    const auto kernel = entry.second;
    if (std::cmp_not_equal(recipe.r1 * recipe.r2, height) || std::cmp_not_equal(recipe.c1 * recipe.c2, width) ||
        recipe.shared_elements() > most_elements)
      continue;
    return {{recipe, [=](Planes<Point> job, unsigned blocks, cudaStream_t stream) {
               kernel<<<blocks, recipe.threads, recipe.shared_elements() * sizeof(Point), stream>>>(job);
               CUDA_CHECK(cudaGetLastError());
             }}};
  }
  return std::nullopt;
#endif
}

template <typename Point>
std::optional<Stage<Point>> plane_stage(std::size_t height, std::size_t width, std::int64_t count) {
  const auto found = plane_kernel_for<Point>(height, width, FixedPlanes<Point>());
  if (!found) return std::nullopt;
  // An axis needs the same twiddles as the first pass of a transform of its length.
  const auto tables_for = [](int first, int last) {
    return std::make_shared<ch24::DeviceTables<Point>>(ch24::Recipe{.first = first, .last = last, .radices = {1}});
  };
  const PlaneRecipe recipe = found->first;
  return Stage<Point>{
      "planes of " + std::to_string(height) + " × " + std::to_string(width),
      [count, blocks = ch24::grid_for(count, recipe.planes), launch = found->second,
       down = tables_for(recipe.r1, recipe.r2), along = tables_for(recipe.c1, recipe.c2)](const Call<Point>& call) {
        launch({call.in, call.out, count, down->pointers().first, along->pointers().first, call.before, call.after},
               blocks, call.stream);
      }};
}

}  // namespace fftbook::ch25
