// Chooses among the chapters' kernels.

#include "cuda/stages.hpp"

#include <bit>

#include "15_gpu_registers/gpu_registers.hpp"
#include "16_gpu_large/gpu_large.hpp"
#include "24_gpu_any_length/gpu_any_length.hpp"

namespace fftbook::cuda {
namespace {

/// A stage that is alone has the scales of a whole transform.
template <typename Point>
Direction direction_of(const Call<Point>& call) {
  return call.before.im < 0 ? Direction::inverse : Direction::forward;
}

/// Chapters 15 and 16, whose kernels are compiled already.
template <typename Point>
std::optional<Stage<Point>> power_of_two_stage(std::int64_t count, int n, Effort effort) {
  if (ch15::fits<Point>(n)) {
    // A block has loaded all its points before its first barrier, and from N = 4 up it has one.
    const auto run = [=](const Call<Point>& call) {
      ch15::fft(call.in, call.out, n, count, direction_of(call), call.stream);
    };
    return Stage<Point>{"rows of " + std::to_string(n), run, n > 2};
  }
  const ch16::Recipe recipe = ch16::cheapest(
      n,
      ch16::options_for<Point>(n, count, effort == Effort::measure ? ch16::Effort::measure : ch16::Effort::estimate));
  if (recipe.size() > 2)
    return std::nullopt;  // It would need a scratch array of its own, and chapter 25's passes do not.
  const auto plan = std::make_shared<ch16::Plan<Point>>(n, count, recipe);
  const auto run = [=](const Call<Point>& call) {
    plan->execute(call.in, call.out, count, direction_of(call), call.stream);
  };
  return Stage<Point>{std::to_string(n) + " as " + ch16::to_string(recipe), run, false};
}

}  // namespace

template <typename Point>
Stage<Point> any_stage(Axis axis) {
  const std::optional<Stage<Point>> stage = ch25::stage_for<Point>(axis);
  return stage ? *stage : long_prime_stage<Point>(axis);
}

template <typename Point>
Stage<Point> only_stage(std::int64_t count, std::int64_t length, Effort effort) {
  const auto n = static_cast<int>(length);
  if (n == 1) {
    return {"a copy", [=](const Call<Point>& call) {
              if (call.in != call.out)
                CUDA_CHECK(
                    cudaMemcpyAsync(call.out, call.in, count * sizeof(Point), cudaMemcpyDeviceToDevice, call.stream));
            }};
  }
  if (std::has_single_bit(static_cast<unsigned>(n))) {
    if (const auto stage = power_of_two_stage<Point>(count, n, effort)) return *stage;
  }
  using OneBlock = ch24::Plan<Point>;
  const std::vector<ch24::Recipe> recipes = OneBlock::recipes(n);
  if (recipes.empty()) return any_stage<Point>({count, n, 1});
  const OneBlock plan =
      effort == Effort::measure ? OneBlock::fastest(OneBlock::candidates(n), count) : OneBlock(recipes.front());
  return {"rows of " + to_string(plan.recipe()),
          [=](const Call<Point>& call) { plan.execute(call.in, call.out, count, direction_of(call), call.stream); }};
}

template Stage<float2> any_stage(Axis);
template Stage<double2> any_stage(Axis);
template Stage<float2> only_stage(std::int64_t, std::int64_t, Effort);
template Stage<double2> only_stage(std::int64_t, std::int64_t, Effort);

}  // namespace fftbook::cuda
