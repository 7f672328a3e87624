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

// A team does one butterfly of radix R, so thread t holds legs t + e·T, and then outputs t + e·T.

/// Leg j is element b + j·count of the column's transform. Each goes through `scale` on its way in.
template <typename Point, int R, int E>
FFTBOOK_IN_REGISTERS void load_legs(Hand<Point, R, E>& hand, const Point* in, Column column, Scale<Point> scale) {
  // STEP columns: fill the hand.
  const Point* first = in + column.start + column.b + hand.t * column.count;
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) hand.values[e] = scale(first[e * hand.team * column.count]);
  // END STEP
}

/// Output q is element (b − k)·R + k + q·l, where k = b mod l. Each goes through `scale` on its way out.
template <typename Point, int R, int E>
FFTBOOK_IN_REGISTERS void store_columns(const Hand<Point, R, E>& hand, Point* out, Column column, unsigned l,
                                        Scale<Point> scale) {
  // STEP columns: write the hand straight to `out`.
  const unsigned k = column.b & (l - 1);
  Point* first = out + column.start + (column.b - k) * R + k + hand.t * l;
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) first[e * hand.team * l] = scale(hand.values[e]);
  // END STEP
}

/// Multiplies leg j by e^(−2πi·j·k/(l·R)), where k = b mod l.
template <typename Point, int R, int E>
FFTBOOK_IN_REGISTERS void twist(Hand<Point, R, E>& hand, Column column, unsigned l) {
  // STEP twist: split j = t + e·T into a root that the whole hand shares, and the powers of another.
  using Real = RealOf<Point>;
  const Real turns = static_cast<Real>(column.b & (l - 1)) / static_cast<Real>(l * R);
  ch15::twiddle(hand.values, turns * hand.team);
  const Point common = ch15::root(turns * hand.t);
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) hand.values[e] = hand.values[e] * common;
  // END STEP
}

/// The same result as store_columns() with l = 1, but neighbouring threads write neighbouring elements. All the threads
/// of the block call it together. When they arrive, some may still be reading shared memory.
template <typename Point, int R, int E>
FFTBOOK_IN_REGISTERS void store_rows(const Hand<Point, R, E>& hand, Point* out) {
  // STEP transpose: put each hand in its team's shared memory, then let the whole block copy the tile out in order.
  __syncthreads();  // The transform's last exchange may still be being read.
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) hand.memory[hand.t + e * hand.team] = hand.values[e];
  __syncthreads();

  // The teams form again, this time out of neighbouring threads.
  const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
  const unsigned row = thread / hand.team, t = thread % hand.team;
  const Hand<Point, R, E> theirs = hand_of<Point, R, E>(row, t);
  Point* first = out + (std::int64_t{blockIdx.x} * blockDim.x + row) * R + t;
  FFTBOOK_UNROLL
  for (int e = 0; e < E; ++e) first[e * hand.team] = theirs.memory[t + e * hand.team];
  // END STEP
}

/// One tile of one pass. `in` and `out` may be the same array in a last pass. A first pass is never the last.
template <typename Point, int R, int E = points_for<Point>(R)>
__global__ void __launch_bounds__(most_threads<Point>(E))
    pass_kernel(const Point* in, Point* out, unsigned n, unsigned l, Scale<Point> before, Scale<Point> after) {
  // STEP fft: load, twist, transform and store. A first pass needs no twist, and stores rows.
  Hand<Point, R, E> hand = hand_of<Point, R, E>(threadIdx.x, threadIdx.y);
  const Column column = column_of(butterfly_number(), n, R);
  load_legs(hand, in, column, before);
  if (l > 1) twist(hand, column, l);
  ch15::transform(hand);
  if (l == 1) return store_rows(hand, out);
  store_columns(hand, out, column, l, after);
  // END STEP
}

template <typename Point>
void Plan<Point>::run_passes(const Point* in, Point* out, std::int64_t batch, Direction direction,
                             cudaStream_t stream) const {
  // STEP fft: call run_pass for each pass of `recipe_`, so that the result ends up in `out`.
  for (std::size_t i = 0; i < recipe_.size(); ++i) {
    // Only a last pass writes just where it reads, so only the last two can share an array.
    Point* to = i + 2 < recipe_.size() ? spare_->data() : out;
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
  // A pass leads only to a greater length, which this loop has yet to visit.
  for (const auto& [l, way] : best) {
    for (const auto& [pass, cost] : options) {
      if (pass.l != l) continue;
      Way longer{way.recipe, way.cost + cost};
      longer.recipe.push_back(pass);
      const auto [known, is_new] = best.try_emplace(l * pass.radix, longer);
      if (longer.cost < known->second.cost) known->second = longer;
    }
  }
  return best.at(n).recipe;
  // END STEP
}

}  // namespace fftbook::ch16

#include "16_gpu_large/given/entry_points.cuh"
#include "16_gpu_large/given/plan.cuh"
