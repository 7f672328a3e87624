// Chapter 22's experiment: a recording's spectrogram, its power spectral density, and the same sound with less hiss.

#include "given/scene.hpp"
#include "program/demonstrations.hpp"
#include "program/results.hpp"
#include "report/program.hpp"
#include "report/spectra.hpp"

using namespace fftbook;
using namespace fftbook::ch22;

namespace {

Recording made_up(std::size_t seed) {
  return {scene::with_hiss(seed), scene::rate, "Hz", "s", "Two tones, a whistle and a pluck, in hiss"};
}

void experiment(Report& report, const Settings& settings, std::size_t seed) {
  settings.check();
  validate_steps(report, seed);
  const bool is_made_up = settings.input.file.empty();
  const Recording recording = is_made_up ? made_up(seed) : settings.input.open();
  const Framing framing = settings.framing_for(recording);
  std::optional<WavWriter> wav;
  if (!settings.out.empty()) wav.emplace(settings.out, audible_rate(recording));

  if (is_made_up) show_example(report);
  describe(report, recording, framing, settings);
  Study study(recording, framing);
  const std::optional<double> top = is_made_up ? settings.max_frequency.value_or(3000) : settings.max_frequency;
  show_spectrogram(report, recording, study.spectrogram(top));
  if (is_made_up) show_trade(report, seed);
  show_density(report, recording, study.density(), framing.size());

  if (is_made_up) {
    clean_scene(report, recording, study, wav ? &*wav : nullptr);
  } else if (wav) {
    clean_recording(study, *wav);
  }
  if (wav) wav->finish();
  report.heading(wav ? "Wrote " + settings.out : "To hear it with less hiss, add --out clean.wav");
}

}  // namespace

int main(int argc, char** argv) {
  Program program("22",
                  "Draws the spectrogram of a recording or, given none, of a made-up sound, and takes out its hiss.");
  Settings settings;
  settings.add_to(program);
  return program.run(argc, argv, [&](Report& report) { experiment(report, settings, program.seed()); });
}
