#include "program/costs.hpp"

#include <fmt/format.h>

#include "core/lengths.hpp"
#include "given/reference.hpp"
#include "given/separate.hpp"
#include "gpu/cufft_plan.hpp"
#include "report/gpu_program.hpp"

namespace fftbook::ch23 {
namespace {

const char* cost_label() { return is_emulated ? "bytes ÷ those of a copy" : "time ÷ that of a copy"; }

/// Random samples: `bytes` of them on a GPU, and at least `least` in the emulator.
DeviceBatch samples_for(std::size_t bytes, std::size_t least, std::size_t seed) {
  const auto pairs = static_cast<int>(least / 2);
  return {pairs, is_emulated ? 1 : batch_filling(bytes, pairs), seed};
}

CufftPlan real_plan(std::size_t n, std::int64_t batch) {
  CufftPlan plan;
  CUFFT_CHECK(cufftPlan1d(plan.receive(), static_cast<int>(n), CUFFT_R2C, static_cast<int>(batch)));
  return plan;
}

}  // namespace

void compare_real_transforms(Report& report, std::size_t longest, std::size_t seed) {
  Table table{"rows",
              {{"n", "N"}, {"yours", "yours", Show::rounded}, {"cufft", is_emulated ? "" : "cuFFT", Show::rounded}}};
  Series ours{"yours"}, theirs{"cuFFT"};
  for (const std::size_t n : powers_of_two(64, longest, is_emulated ? 4 : 2)) {
    const DeviceBatch data = samples_for(full_batch_bytes / 2, std::max<std::size_t>(n, 2048), seed + n);
    auto* const samples = reinterpret_cast<float*>(data.in.data());
    const auto batch = static_cast<std::int64_t>(2 * data.in.size() / n);
    const DeviceBuffer<float2> bins(batch * (n / 2 + 1));
    RealFft plan(static_cast<int>(n));
    const auto launch = [&] { plan.execute(samples, bins.data(), batch); };
    launch();
    report.validate("The real transform of length " + std::to_string(n),
                    relative_error(download(bins.data(), n / 2 + 1), half_spectra(as_signal(fetch(samples, n)), n)),
                    data.precision);
    ours.add(n, in_copies(launch, data));
    Cell peer;
    if (!is_emulated) {
      const CufftPlan cufft = real_plan(n, batch);
      theirs.add(n, in_copies([&] { CUFFT_CHECK(cufftExecR2C(cufft.handle(), samples, bins.data())); }, data));
      peer = theirs.y.back();
    }
    table.add({n, ours.y.back(), peer});
  }
  report.heading(fmt::format("Real transforms: {} of the samples", cost_label()));
  report.table(table);
  report.chart(linear_chart(is_emulated ? "Real input, counted in the emulator" : "Real input, on " + device_name(),
                            cost_label(), is_emulated ? std::vector{ours} : std::vector{ours, theirs}));
}

void compare_spectrograms(Report& report, std::size_t seed) {
  Table table{"spectrograms",
              {{"n", "N"}, {"fused", "yours", Show::rounded}, {"separate", "three kernels", Show::rounded}}};
  for (const std::size_t n : powers_of_two(256, is_emulated ? 256 : 4096)) {
    const DeviceBatch data = samples_for(full_batch_bytes / 8, 64 * n, seed + n);
    const Spectra spectra(hann(n), n / 4);
    const Frames frames = spectra.whole_frames(reinterpret_cast<float*>(data.in.data()), 2 * std::ssize(data.in));
    const DeviceBuffer<float> cut(frames.count * n), power(frames.count * spectra.bins());
    const DeviceBuffer<float2> bins(power.size());
    const CufftPlan cufft = real_plan(n, frames.count);
    RealFft ours(static_cast<int>(n));
    const auto separate = [&] {
      cut_frames(frames, spectra.size(), cut.data());
      // The emulator cannot count what cuFFT does.
      is_emulated ? ours.execute(cut.data(), bins.data(), frames.count)
                  : CUFFT_CHECK(cufftExecR2C(cufft.handle(), cut.data(), bins.data()));
      take_powers(bins.data(), std::ssize(power), power.data());
    };
    table.add({n, in_copies([&] { spectra.spectrogram(frames, power.data()); }, data), in_copies(separate, data)});
  }
  report.heading(fmt::format("Spectrograms with a hop of N/4: {} of the samples", cost_label()));
  report.table(table);
}

}  // namespace fftbook::ch23
