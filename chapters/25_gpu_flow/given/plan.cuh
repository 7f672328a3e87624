/// @file
/// The members of Plan, which chooses a stage for each axis and runs them in turn.
#pragma once

#include "25_gpu_flow/given/axes.cuh"
#include "25_gpu_flow/given/planes.cuh"

namespace fftbook::ch25 {

template <typename Point>
Plan<Point>::Plan(const Lengths& shape, std::int64_t batch, std::int64_t width, const StageMaker& make_stage)
    : points_(static_cast<std::int64_t>(product(shape))), size_(points_ * batch * width) {
  if (points_ < 1 || batch < 1 || width < 1) throw Error("a plan's lengths and its batch must each be at least 1");
  Lengths axes = shape;
  std::erase(axes, 1);
  if (width == 1 && axes.size() >= 2) {
    const std::size_t rows = axes[axes.size() - 2], columns = axes.back();
    if (const auto stage = plane_stage<Point>(rows, columns, size_ / static_cast<std::int64_t>(rows * columns))) {
      stages_.push_back(*stage);
      width = static_cast<std::int64_t>(rows * columns);
      axes.resize(axes.size() - 2);
    }
  }
  for (; !axes.empty(); axes.pop_back()) {
    const auto n = static_cast<std::int64_t>(axes.back());
    const std::optional<Stage<Point>> stage = make_stage({size_ / (n * width), n, width});
    if (!stage) {
      throw Error(FFTBOOK_HAS_NVRTC ? "no block of this card can hold the greatest prime factor of " +
                                          std::to_string(n) + ". The library's plan takes any length."
                                    : "with no GPU or no NVRTC, the length " + std::to_string(n) +
                                          " needs an entry in given/fixed.cuh");
    }
    stages_.push_back(*stage);
    width *= n;
  }
  // The axes may go in any order. One stage has to move the data from `in` to `out` in any case.
  std::ranges::stable_sort(stages_, {}, &Stage<Point>::can_be_in_place);
}

template <typename Point>
void Plan<Point>::execute(const Point* in, Point* out, Direction direction, cudaStream_t stream) {
  const auto scratch = [&] { return (scratch_ ? *scratch_ : scratch_.emplace(size_)).data(); };
  const auto copy_to = [&](Point* place) {
    CUDA_CHECK(cudaMemcpyAsync(place, in, size_ * sizeof(Point), cudaMemcpyDeviceToDevice, stream));
    in = place;
  };
  if (stages_.empty() && in != out) copy_to(out);
  // The stages that must move the data go to and fro, so that the last of them ends in `out`.
  auto moves = std::ranges::count(stages_, false, &Stage<Point>::can_be_in_place);
  if (in == out && moves % 2 == 1) copy_to(scratch());
  for (const Stage<Point>& stage : stages_) {
    Point* const to = !stage.can_be_in_place && moves-- % 2 == 0 ? scratch() : out;
    const Scale<Point> before = &stage == &stages_.front() ? Scale<Point>::before(direction) : Scale<Point>{};
    const Scale<Point> after = &stage == &stages_.back() ? Scale<Point>::after(direction, points_) : Scale<Point>{};
    stage.run({in, to, before, after, stream});
    in = to;
  }
}

template <typename Point>
std::string Plan<Point>::method() const {
  std::string text;
  for (const Stage<Point>& stage : stages_) text += (text.empty() ? "" : ", then ") + stage.name;
  return text.empty() ? "a copy" : text;
}

template class Plan<float2>;
template class Plan<double2>;

}  // namespace fftbook::ch25
