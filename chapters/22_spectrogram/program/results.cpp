#include "program/results.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "given/scene.hpp"
#include "io/tables/lines.hpp"

namespace fftbook::ch22 {
void describe(Report& report, const Recording& recording, const Framing& framing, const Settings& settings) {
  const std::string& file = settings.input.file;
  report.field("file", file.empty() ? Cell() : Cell(file));
  report.field("samples", recording.size());
  report.field("sample_rate", recording.sample_rate);
  report.field("unit", recording.unit);
  report.field("frame", framing.size());
  report.field("hop", framing.hop);
  report.field("window", settings.window);
  report.heading(file.empty() ? recording.name : file == "-" ? "Standard input" : signals::clean_text(file));
  for (const std::string& note : recording.notes) report.say(note);
  for (const std::string& warning : recording.warnings) report.warn(warning);
  report.say(fmt::format("{} samples, less their mean, in frames of {} that are {} apart. The window is {}.",
                         recording.size(), framing.size(), framing.hop, settings.window));
}

void clean_scene(Report& report, const Recording& recording, Study& study, WavWriter* wav) {
  std::vector<double> cleaned;
  study.remove_hiss([&](std::span<const double> done) { cleaned.insert(cleaned.end(), done.begin(), done.end()); });
  const auto signal_to_noise = [clean = to_signal(scene::clean())](const std::vector<double>& samples) {
    return -20 * std::log10(relative_error(to_signal(samples), clean));
  };
  const double before = signal_to_noise(recording.samples), after = signal_to_noise(cleaned);
  report.field("snr_before", before);
  report.field("snr_after", after);
  report.heading("Taking out the hiss");
  report.say(fmt::format("The sound was {:.1f} dB above its noise, and is now {:.1f} dB above it.", before, after));
  if (wav == nullptr) return;
  wav->write(recording.samples);
  wav->write(std::vector<double>(scene::length / 8));
  wav->write(cleaned);
}

void clean_recording(Study& study, WavWriter& wav) {
  // Measurements may be in any unit, and a WAV holds nothing above 1.
  const double gain = 1 / std::max(1.0, study.largest());
  std::vector<double> scaled;
  study.remove_hiss([&](std::span<const double> done) {
    scaled.assign(done.begin(), done.end());
    for (double& sample : scaled) sample *= gain;
    wav.write(scaled);
  });
}

}  // namespace fftbook::ch22
