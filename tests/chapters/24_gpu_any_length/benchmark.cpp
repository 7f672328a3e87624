#include <algorithm>

#include "given/as_transform.hpp"
#include "gpu/run_time/side_by_side.hpp"
#include "timing/gpu_bench.hpp"
#include "timing/rivals/races.hpp"
#include "timing/rivals/rivals.hpp"

namespace fftbook {
namespace {

/// With hundreds of lengths, each gets a shorter race than usual. It is still five times an H100's cache.
constexpr std::size_t batch_bytes = 256 << 20;
constexpr int rounds = 5;

/// Planning takes far longer than racing, so the plans of several lengths are made side by side.
template <typename Point>
void race_lengths(Races& races, const Lengths& lengths, bool measures) {
  constexpr std::size_t at_once = 48;
  constexpr bool is_double = sizeof(Point) == sizeof(double2);
  const BatchOf<Point> data(1, batch_filling(batch_bytes, 1, sizeof(Point)), 1);
  for (std::size_t start = 0; start < lengths.size(); start += at_once) {
    const std::size_t count = std::min(at_once, lengths.size() - start);
    std::vector<std::vector<ch24::Plan<Point>>> plans(count);
    std::vector<std::vector<Rival>> rivals(count);
    side_by_side(count, [&](std::size_t i) {
      const std::size_t n = lengths[start + i], batch = data.in.size() / n;
      const auto length = static_cast<int>(n);
      if (ch24::Plan<Point>::recipes(length).empty()) return;
      plans[i] = measures ? ch24::Plan<Point>::candidates(length) : std::vector{ch24::Plan<Point>(length)};
      if (races.is_thorough() && !is_double)
        rivals[i].push_back({"vkfft", vkfft_transform({n}, batch, false, data.in.data(), data.out.data())});
    });
    for (std::size_t i = 0; i < count; ++i) {
      if (plans[i].empty()) continue;
      const std::size_t n = lengths[start + i], batch = data.in.size() / n, last = (batch - 1) * n;
      const auto plan = ch24::Plan<Point>::fastest(plans[i], batch);
      const auto launch = [&] { plan.execute(data.in.data(), data.out.data(), batch, Direction::forward); };
      const auto error = [&] {
        return relative_error(download(data.out.data() + last, n),
                              reference_transform(download(data.in.data() + last, n)));
      };
      std::vector<Rival> peers = std::move(rivals[i]);
      peers.insert(peers.begin(),
                   {"cufft", cufft_transform({n}, batch, is_double, false, data.in.data(), data.out.data())});
      races.run({"c2c", n, batch, data.precision, launch, error, data.out.data(), n * batch * sizeof(Point), is_double,
                 rounds},
                peers);
    }
  }
}

}  // namespace

void benchmark(const Bench& bench) {
  start_device();
  if (is_emulated) return send_counts(bench, as_transform(ch24::Plan<float2>(1009)), 1009);
  Races races(bench);
  Lengths lengths(std::begin(ch24::planned_lengths), std::end(ch24::planned_lengths));
  if (bench.scope() != Bench::Scope::full) return race_lengths<float2>(races, lengths, false);

  lengths.clear();
  for (std::size_t n = 2; n <= 4096; n += 7) lengths.push_back(n);
  race_lengths<float2>(races, lengths, true);
  races.summarise("Every 7th length, with measured plans in float");
  race_lengths<double2>(races, lengths, false);
  races.summarise("Every 7th length, with estimated plans in double");
}

std::vector<Workload> workloads() {
  const auto is_planned = [](std::size_t n) {
    return std::ranges::count(ch24::planned_lengths, static_cast<int>(n)) > 0;
  };
  return {{.usual = {std::begin(ch24::planned_lengths), std::end(ch24::planned_lengths)},
           .rule = {"1001, 1009 or 1019", is_planned},
           .points = full_batch_points,
           .prepare = [](int n, int batch) { return on_batch(as_transform(ch24::Plan<float2>(n)))(n, batch); }}};
}

}  // namespace fftbook
