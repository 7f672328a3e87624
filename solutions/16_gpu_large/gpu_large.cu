// Chapter 16: large transforms. README.md is the lesson, and gpu_large.hpp has the types.
#include <map>

#include "16_gpu_large/given/tile.cuh"
#include "16_gpu_large/gpu_large.hpp"
#include "core/todo.hpp"

namespace fftbook::ch16 {

/// Finds butterfly `number`, counting through the whole batch, of a pass with that radix.
__device__ inline Column column_of(std::int64_t number, unsigned n, unsigned radix) {
  // STEP columns: split the number into a transform and a butterfly within it.
  const unsigned count = n / radix;
  const auto b = static_cast<unsigned>(number & (count - 1));  // A 64-bit % would cost more than the butterfly.
  return {(number - b) * radix, b, count};
  // END STEP
}

// T threads do one butterfly of radix R as an FFT, so thread t holds legs t + e·T, and then outputs t + e·T.

/// The legs are the column's elements, from its top row down. Each goes through `scale` on its way in.
template <typename Point, int R, int E>
FFTBOOK_IN_REGISTERS void load_legs(ThreadData<Point, R, E>& data, const Point* in, Column column, Scale<Point> scale) {
  // STEP columns: load this thread's legs into data.values.
  const Point* first = in + column.start + column.b + data.t * column.count;
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) data.values[e] = scale(first[e * data.threads_per_fft * column.count]);
  // END STEP
}

/// The pass's result is the transforms of length l·R, end to end. Each output goes through `scale` on its way out.
template <typename Point, int R, int E>
FFTBOOK_IN_REGISTERS void store_columns(const ThreadData<Point, R, E>& data, Point* out, Column column, unsigned l,
                                        Scale<Point> scale) {
  // STEP columns: write data.values straight to `out`.
  const unsigned k = column.b & (l - 1);
  Point* first = out + column.start + (column.b - k) * R + k + data.t * l;
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) first[e * data.threads_per_fft * l] = scale(data.values[e]);
  // END STEP
}

/// Multiplies leg j by e^(−2πi·j·k/(l·R)), where k = b mod l.
template <typename Point, int R, int E>
FFTBOOK_IN_REGISTERS void twist(ThreadData<Point, R, E>& data, Column column, unsigned l) {
  // STEP twist: give each of this thread's legs its twiddle, from only a few roots.
  using Real = RealOf<Point>;
  const Real turns = static_cast<Real>(column.b & (l - 1)) / static_cast<Real>(l * R);
  ch15::twiddle(data.values, turns * data.threads_per_fft);
  const Point common = ch15::root(turns * data.t);
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) data.values[e] = data.values[e] * common;
  // END STEP
}

/// The same result as store_columns() with l = 1, but neighbouring threads write neighbouring elements. All the threads
/// of the block call it together. When they arrive, some may still be reading shared memory.
template <typename Point, int R, int E>
FFTBOOK_IN_REGISTERS void store_rows(const ThreadData<Point, R, E>& data, Point* out) {
  // STEP transpose: put each column's outputs in its shared memory, then let the block copy the tile out in order.
  __syncthreads();  // Other threads may still be reading the transform's last exchange.
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) data.memory[data.t + e * data.threads_per_fft] = data.values[e];
  __syncthreads();  // Each thread is about to read what others wrote.

  // Regroup the threads, so that neighbours store neighbouring elements.
  const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
  const unsigned row = thread / data.threads_per_fft, t = thread % data.threads_per_fft;
  const Point* from = thread_data_of<Point, R, E>(row, t).memory + t;
  Point* to = out + (std::int64_t{blockIdx.x} * blockDim.x + row) * R + t;
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) to[e * data.threads_per_fft] = from[e * data.threads_per_fft];
  // END STEP
}

/// One tile of one pass. `in` and `out` may be the same array in a last pass. A first pass is never the last.
template <typename Point, int R, int E = points_for<Point>(R)>
__global__ void __launch_bounds__(most_threads<Point>(E))
    pass_kernel(const Point* in, Point* out, unsigned n, unsigned l, Scale<Point> before, Scale<Point> after) {
  // STEP fft: do one tile of a first or a later pass.
  ThreadData<Point, R, E> data = thread_data_of<Point, R, E>(threadIdx.x, threadIdx.y);
  const Column column = column_of(butterfly_number(), n, R);
  load_legs(data, in, column, before);
  if (l > 1) twist(data, column, l);
  prefetch_later_tile<R, E>(in, n);
  ch15::transform(data);
  if (l == 1) {
    store_rows(data, out);
  } else {
    store_columns(data, out, column, l, after);
  }
  // END STEP
}

template <typename Point>
void Plan<Point>::run_passes(const Point* in, Point* out, std::int64_t batch, Direction direction,
                             cudaStream_t stream) const {
  // STEP fft: call run_pass for each pass of `recipe_`, so that the result ends up in `out`.
  for (std::size_t i = 0; i < recipe_.size(); ++i) {
    // Only the last pass can work in place, so the last two write to `out`, and an earlier one to the scratch array.
    const bool needs_scratch = i + 2 < recipe_.size();
    Point* to = needs_scratch ? spare_->data() : out;
    run_pass(in, to, n_, batch, recipe_[i], direction, stream);
    in = to;
  }
  // END STEP
}

Recipe cheapest(int n, std::span<const Option> options) {
  // STEP tuner: find the cheapest way to make transforms of each length, from the shortest up.
  struct Way {
    Recipe recipe;
    double cost = 0;
  };
  std::map<int, Way> best{{1, {}}};
  // A pass leads only to a greater length, so the way to `l` is final by the time that the loop reaches it.
  for (int l = 1; l < n; l *= 2) {
    if (!best.contains(l)) continue;
    for (const auto& [pass, cost] : options) {
      if (pass.l != l) continue;
      Way longer = best.at(l);
      longer.recipe.push_back(pass);
      longer.cost += cost;
      const int length = l * pass.radix;
      if (!best.contains(length) || longer.cost < best.at(length).cost) best[length] = longer;
    }
  }
  return best.at(n).recipe;
  // END STEP
}

}  // namespace fftbook::ch16
