// Plain divisions, a root for every leg, the tile copied out as one run, and a tuner that tries every factorisation.
#include <cmath>

#include "16_gpu_large/given/tile.cuh"
#include "16_gpu_large/gpu_large.hpp"

namespace fftbook::ch16 {

__device__ inline Column column_of(std::int64_t number, unsigned n, unsigned radix) {
  const unsigned count = n / radix;
  return {number / count * n, static_cast<unsigned>(number % count), count};
}

template <typename Point, int R, int E>
__device__ void load_legs(ThreadData<Point, R, E>& data, const Point* in, Column column, Scale<Point> scale) {
  for (int e = 0; e < E; ++e)
    data.values[e] = scale(in[column.start + column.b + (data.t + e * data.threads_per_fft) * column.count]);
}

template <typename Point, int R, int E>
__device__ void store_columns(const ThreadData<Point, R, E>& data, Point* out, Column column, unsigned l,
                              Scale<Point> scale) {
  for (int e = 0; e < E; ++e)
    out[column.start + (column.b / l * R + data.t + e * data.threads_per_fft) * l + column.b % l] =
        scale(data.values[e]);
}

template <typename Point, int R, int E>
__device__ void twist(ThreadData<Point, R, E>& data, Column column, unsigned l) {
  for (int e = 0; e < E; ++e) {
    const auto steps = static_cast<RealOf<Point>>((data.t + e * data.threads_per_fft) * (column.b % l));
    data.values[e] = data.values[e] * ch15::root(steps / (l * R));
  }
}

template <typename Point, int R, int E>
__device__ void store_rows(const ThreadData<Point, R, E>& data, Point* out) {
  __syncthreads();
  for (int e = 0; e < E; ++e) data.memory[data.t + e * data.threads_per_fft] = data.values[e];
  __syncthreads();
  for (unsigned i = threadIdx.y * blockDim.x + threadIdx.x; i < blockDim.x * R; i += blockDim.x * blockDim.y)
    out[std::int64_t{blockIdx.x} * blockDim.x * R + i] = thread_data_of<Point, R, E>(i / R, 0).memory[i % R];
}

template <typename Point, int R, int E = points_for<Point>(R)>
__global__ void __launch_bounds__(most_threads<Point>(E))
    pass_kernel(const Point* in, Point* out, unsigned n, unsigned l, Scale<Point> before, Scale<Point> after) {
  auto data = thread_data_of<Point, R, E>(threadIdx.x, threadIdx.y);
  const Column column = column_of(butterfly_number(), n, R);
  load_legs(data, in, column, before);
  twist(data, column, l);
  ch15::transform(data);
  l == 1 ? store_rows(data, out) : store_columns(data, out, column, l, after);
}

template <typename Point>
void Plan<Point>::run_passes(const Point* in, Point* out, std::int64_t batch, Direction direction,
                             cudaStream_t stream) const {
  const auto run = [&](std::size_t i, const Point* from, Point* to) {
    run_pass(from, to, n_, batch, recipe_[i], direction, stream);
  };
  run(0, in, out);
  if (recipe_.size() == 2) return run(1, out, out);
  run(1, out, spare_->data());
  run(2, spare_->data(), out);
}

inline double search(int l, int n, std::span<const Option> options, Recipe& best) {
  double least = l == n ? 0 : INFINITY;
  for (const Option& option : options) {
    if (option.pass.l != l) continue;
    Recipe rest;
    const double cost = option.cost + search(l * option.pass.radix, n, options, rest);
    if (cost >= least) continue;
    least = cost;
    best = {option.pass};
    best.insert(best.end(), rest.begin(), rest.end());
  }
  return least;
}

Recipe cheapest(int n, std::span<const Option> options) {
  Recipe best;
  search(1, n, options, best);
  return best;
}

}  // namespace fftbook::ch16
