// Chapter 23's experiment: a recording's spectrogram and its power spectral density, and what each kernel costs.

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "program/analysis.hpp"
#include "program/costs.hpp"
#include "report/gpu_program.hpp"
#include "report/read_flags.hpp"
#include "report/spectra.hpp"

using namespace fftbook;

namespace {

constexpr std::size_t longest_emulated = 1 << 21;

Recording made_up(std::size_t seed) {
  constexpr double rate = 8000, turn = 2 * std::numbers::pi;
  std::vector<double> samples = random_samples(1 << 14, seed);
  for (std::size_t j = 0; j < samples.size(); ++j) {
    const double t = static_cast<double>(j) / rate;
    samples[j] =
        0.01 * samples[j] + 0.2 * std::sin(turn * 500 * t) + 0.2 * std::sin(turn * 2000 * t + 900 * std::sin(turn * t));
  }
  return {samples, rate, "Hz", "s", "A steady tone and a siren, in hiss"};
}

void study(Report& report, const Recording& recording, std::size_t frame, std::size_t hop, std::optional<double> top) {
  for (const std::string& note : recording.notes) report.say(note);
  for (const std::string& warning : recording.warnings) report.warn(warning);
  if (is_emulated && recording.size() / hop * frame > 4 * longest_emulated) {
    throw Error(fmt::format(
        "the emulator would take minutes over {} samples with a hop of {}. Its limit is {} samples with a hop of a "
        "quarter of a frame. Chapter 22's program takes any length with no GPU.",
        recording.size(), hop, longest_emulated));
  }
  const ch23::Analysis analysis = ch23::analyse(report, recording, frame, hop, top);
  report.field("samples", recording.size());
  report.field("frame", frame);
  report.field("hop", hop);
  report.say(
      fmt::format("{} samples, less their mean, in frames of {} that are {} apart.", recording.size(), frame, hop));
  show_spectrogram(report, recording, analysis.spectrogram);
  show_density(report, recording, analysis.density, frame);
}

}  // namespace

int main(int argc, char** argv) {
  GpuProgram program(
      "23",
      "Draws a recording's spectrogram. Given none, it draws a made-up one, and races the kernels against cuFFT.");
  ReadFlags input;
  std::size_t frame = 256, hop = 0, longest = is_emulated ? 4096 : 1 << 22;
  std::optional<double> top;
  input.add_to(program);
  program.power_of_two("--frame", frame, 64, 4096, "The samples in a frame");
  program.count("--hop", hop, 1, 4096, "The samples from one frame to the next, if not a quarter of a frame");
  program.number("--max-frequency", top, "F", "Draw from 0 to this frequency");
  program.power_of_two("--max-n", longest, 64, 1 << 22, "The longest real transform");
  const auto experiment = [&](Report& report) {
    input.check("");
    if (input.file.empty() && input.reading.rate) throw Error("--rate is for a file, and none is named");
    if (top && *top <= 0) throw Error(fmt::format("--max-frequency must be more than 0, not {}", *top));
    study(report, input.file.empty() ? made_up(program.seed()) : input.open(), frame, hop > 0 ? hop : frame / 4, top);
    if (!input.file.empty()) return;
    ch23::compare_real_transforms(report, longest, program.seed());
    ch23::compare_spectrograms(report, program.seed());
  };
  const auto traced = [] {
    const DeviceBatch data(33, 16, 1);
    ch23::RealFft(64).execute(reinterpret_cast<const float*>(data.in.data()), data.out.data(), data.batch);
  };
  return program.run(argc, argv, {experiment, experiment, traced});
}
