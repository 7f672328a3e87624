/// @file
/// The passes that could make up a plan, and what each costs on this card.
#pragma once

#include <cmath>
#include <memory>

#include "16_gpu_large/given/cluster.cuh"
#include "gpu/stopwatch.hpp"

namespace fftbook::ch16 {

/// run_pass(), or for a pass that is the whole transform, the cluster.
template <typename Point>
void run_any_pass(const Point* in, Point* out, int n, std::int64_t batch, Pass pass, Direction direction,
                  cudaStream_t stream) {
  if (pass.radix == n) return run_cluster(in, out, n, batch, direction, stream);
  run_pass(in, out, n, batch, pass, direction, stream);
}

/// An estimate, in units of the time to copy the data. Any pass costs one, and more if its rows are short or its block
/// has a multiprocessor to itself.
template <typename Point>
double guessed_cost(Pass pass, const CardLimits& card) {
  const Block<Point> block(pass);
  const double row_bytes = pass.width * sizeof(Point);
  const bool is_alone = 2 * block.shared_bytes > card.shared_bytes || 2 * block.size() > block.most_threads;
  return 1 + 8 / row_bytes + (is_alone ? 0.06 : 0) + (block.size() < 128 ? 0.3 : 0) + pass.radix / 16384.0;
}

/// Each pass that this card can run, and that could be the first, the middle or the last of at most three.
template <typename Point>
std::vector<Option> guessed_options(int n) {
  constexpr int least = 32, sector_bytes = 32, widest = 64;
  const CardLimits card = card_limits();
  const auto widths_for = [&](int l, int radix) {
    std::vector<Pass> passes;
    for (int width = sector_bytes / sizeof(Point); width <= std::min(widest, n / radix); width *= 2) {
      const Pass pass{l, radix, width};
      if (radix >= least && Radices::has(radix) && Block<Point>(pass).fits(card)) passes.push_back(pass);
    }
    return passes;
  };
  const auto is_one_pass = [&](int length) { return length == 1 || !widths_for(1, length).empty(); };

  std::vector<Option> options;
  if (fits_cluster<Point>(n)) options.push_back({{1, n, 1}, 1.5});
  for (int l = 1; l < n; l *= 2) {
    for (const int radix : Radices::values) {
      if (radix > n / l || radix == n) continue;
      const int rest = n / l / radix;
      const bool is_end = (l == 1 || rest == 1) && l * rest >= least;
      // Three passes can only win where two would need very long butterflies.
      const bool is_middle = n > (1 << 20) && is_one_pass(l) && is_one_pass(rest);
      if (!is_end && !is_middle) continue;
      for (const Pass pass : widths_for(l, radix)) options.push_back({pass, guessed_cost<Point>(pass, card)});
    }
  }
  return options;
}

template <typename Point>
std::vector<Option> options_for(int n, std::int64_t batch, Effort effort) {
  std::vector<Option> options = guessed_options<Point>(n);
  if (effort == Effort::estimate) return options;

  // Several times any card's cache is as good as the whole batch, and quicker.
  constexpr std::int64_t sample_bytes = 256 << 20;
  const std::int64_t sample = std::clamp<std::int64_t>(sample_bytes / sizeof(Point) / n, 1, batch);
  const DeviceBuffer<Point> in(sample * n), out(in.size());
  CUDA_CHECK(cudaMemset(in.data(), 0, in.bytes()));
  CUDA_CHECK(cudaMemset(out.data(), 0, out.bytes()));
  for (Option& option : options) {
    const Pass pass = option.pass;
    const Point* from = pass.l > 1 && pass.l * pass.radix == n ? out.data() : in.data();  // A last pass is in place.
    const double seconds =
        best_seconds([&] { run_any_pass(from, out.data(), n, sample, pass, Direction::forward, nullptr); });
    option.cost = seconds * static_cast<double>(batch) / static_cast<double>(sample);
  }
  return options;
}

template std::vector<Option> options_for<float2>(int, std::int64_t, Effort);
template std::vector<Option> options_for<double2>(int, std::int64_t, Effort);

}  // namespace fftbook::ch16
