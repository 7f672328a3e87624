/// @file
/// The members of Plan. The build compiles this after the exercise, in the same translation unit.
#pragma once

#include "24_gpu_any_length/given/fixed.cuh"
#include "24_gpu_any_length/gpu_any_length.hpp"
#include "gpu/stopwatch.hpp"

namespace fftbook::ch24 {

template <typename Point>
struct Plan<Point>::Parts : Kernel<Rows<Point>> {
  using Kernel<Rows<Point>>::Kernel;
};

template <typename Point>
std::vector<Recipe> Plan<Point>::recipes(int n, std::size_t most) {
  if (n < 1) throw Error("a transform's length must be at least 1, not " + std::to_string(n));
  return Kernel<Rows<Point>>::recipes(n, most);
}

template <typename Point>
std::vector<Recipe> some_recipes(int n, std::size_t most) {
  if (std::vector<Recipe> recipes = Plan<Point>::recipes(n, most); !recipes.empty()) return recipes;
  if (!FFTBOOK_HAS_NVRTC)
    throw Error("with no GPU or no NVRTC, N = " + std::to_string(n) + " needs an entry in given/fixed.cuh");
  throw Error("a block of this card has too little shared memory for N = " + std::to_string(n) +
              ". The library's plan takes any length.");
}

template <typename Point>
Plan<Point>::Plan(int n) : Plan(some_recipes<Point>(n, 1).front()) {}

template <typename Point>
Plan<Point>::Plan(const Recipe& recipe) : parts_(std::make_shared<Parts>(recipe)) {}

template <typename Point>
std::vector<Plan<Point>> Plan<Point>::candidates(int n) {
  // A short length has few factorisations, and its time depends most on its block.
  const std::size_t most = n <= 128 ? 2 * most_factorisations : most_factorisations;
  const std::vector<Recipe> likely = some_recipes<Point>(n, most);
  std::vector<KernelSource> sources;
  sources.reserve(likely.size());
  for (const Recipe& recipe : likely) sources.push_back(KernelsFor<Rows<Point>>::source(recipe));
#if FFTBOOK_HAS_NVRTC
  precompile_kernels(sources);
#endif
  return {likely.begin(), likely.end()};
}

template <typename Point>
Plan<Point> Plan<Point>::fastest(const std::vector<Plan>& plans, std::int64_t batch) {
  if (plans.size() == 1) return plans.front();
  // A few times any card's cache is as good as the whole batch, and quicker.
  const int n = plans.at(0).recipe().n();
  const std::int64_t sample = std::clamp<std::int64_t>((128 << 20) / sizeof(Point) / n, 1, batch);
  const DeviceBuffer<Point> in(sample * n), out(in.size());
  CUDA_CHECK(cudaMemset(in.data(), 0x3c, in.bytes()));
  std::vector<double> seconds;
  seconds.reserve(plans.size());
  for (const Plan& plan : plans)
    seconds.push_back(best_seconds([&] { plan.execute(in.data(), out.data(), sample, Direction::forward); }));
  return plans[std::ranges::min_element(seconds) - seconds.begin()];
}

template <typename Point>
void Plan<Point>::execute(const Point* in, Point* out, std::int64_t batch, Direction direction,
                          cudaStream_t stream) const {
  using Scale = fftbook::Scale<Point>;
  parts_->run({in, out, Scale::before(direction), Scale::after(direction, recipe().n())}, batch, stream);
}

template <typename Point>
const Recipe& Plan<Point>::recipe() const {
  return parts_->recipe();
}

template class Plan<float2>;
template class Plan<double2>;

}  // namespace fftbook::ch24
