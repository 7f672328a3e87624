#include "program/analysis.hpp"

#include <algorithm>
#include <cmath>

#include "given/reference.hpp"
#include "io/pass.hpp"
#include "report/spectrogram_picture.hpp"

namespace fftbook::ch23 {
namespace {

/// Both kernels' results for the first few of `frames`, against FFTW's.
void validate(Report& report, const Spectra& spectra, Frames frames, std::span<const float> samples) {
  frames.count = std::min<std::int64_t>(frames.count, 7);
  const Signal powers = powers_on_host(samples, hann(spectra.size()), frames);
  if (std::ranges::all_of(powers, [](Complex value) { return value == 0.0; })) return;
  const DeviceBuffer<float> power(powers.size());
  spectra.spectrogram(frames, power.data());
  report.validate("The spectrogram", relative_error(as_signal(fetch(power.data(), power.size())), powers),
                  Precision::float32);
  const DeviceBuffer<double> density(spectra.bins());
  spectra.welch(frames, 1, density.data());
  report.validate("Welch's estimate",
                  relative_error(as_signal(fetch(density.data(), density.size())),
                                 scaled(one_sided_sum(powers, spectra.size()), spectra.density_scale(frames, 1))),
                  Precision::float32);
}

}  // namespace

Analysis analyse(Report& report, const Recording& recording, std::size_t n, std::size_t hop,
                 std::optional<double> max_frequency) {
  const Spectra spectra(hann(n), hop);
  const auto length = static_cast<std::int64_t>(recording.size()), size = static_cast<std::int64_t>(n);
  const Frames padded = spectra.padded_frames(nullptr, length), whole = spectra.whole_frames(nullptr, length);
  const Trend mean = fit_trend(recording, Detrend::mean);
  // A measurement may be in any unit, and its square must fit a float.
  const double unit = mean.largest() > 0 ? mean.largest() : 1, rate = recording.sample_rate;

  const std::int64_t at_once = std::min<std::int64_t>(padded.count, (1 << 23) / size);
  const DeviceBuffer<float> samples(at_once * padded.hop + size), power(at_once * spectra.bins());
  const DeviceBuffer<double> density(spectra.bins());
  // Calls `use` with each run of `all`'s frames, once their samples are on the device.
  const auto in_pieces = [&](const Frames& all, const std::string& activity, const auto& use) {
    Pass pass(recording, activity, mean);
    for (std::int64_t done = 0; done < all.count; done += at_once) {
      const std::int64_t count = std::min(at_once, all.count - done), first = all.first + done * all.hop;
      const std::int64_t start = std::max<std::int64_t>(first, 0);
      std::vector<float> piece;
      for (const double sample : pass.piece(start, first + (count - 1) * all.hop + size - start))
        piece.push_back(static_cast<float>(sample / unit));
      CUDA_CHECK(cudaMemcpy(samples.data(), piece.data(), piece.size() * sizeof(float), cudaMemcpyHostToDevice));
      const Frames frames{samples.data(), std::ssize(piece), all.window, all.hop, static_cast<int>(first - start),
                          count};
      if (done == 0) validate(report, spectra, frames, piece);
      use(frames);
    }
  };

  SpectrogramPicture picture(
      {static_cast<std::size_t>(padded.count), (padded.hop - 0.5 * spectra.size()) / rate, padded.hop / rate},
      {density.size(), 0, rate / spectra.size()});
  in_pieces(padded, "Making the spectrogram", [&](const Frames& frames) {
    spectra.spectrogram(frames, power.data());
    const std::vector<float> powers = fetch(power.data(), frames.count * spectra.bins());
    std::vector<double> amplitudes(spectra.bins());
    for (auto frame = powers.begin(); frame != powers.end(); frame += spectra.bins()) {
      std::transform(frame, frame + spectra.bins(), amplitudes.begin(), [](float value) { return std::sqrt(value); });
      picture.add(amplitudes);
    }
  });

  std::vector<double> mean_density(spectra.bins());
  in_pieces(whole, "Making Welch's estimate", [&](const Frames& frames) {
    spectra.welch(frames, rate, density.data());
    const std::vector<double> part = fetch(density.data(), density.size());
    const double share = static_cast<double>(frames.count) / static_cast<double>(whole.count);
    for (std::size_t k = 0; k < part.size(); ++k) mean_density[k] += part[k] * share * unit * unit;
  });
  return {picture.finish(max_frequency), mean_density};
}

}  // namespace fftbook::ch23
