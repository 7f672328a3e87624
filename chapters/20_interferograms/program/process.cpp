#include "process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/format.hpp"
#include "file_run.hpp"
#include "gpu/device.hpp"
#include "inputs.hpp"
#include "timing/timer.hpp"

namespace fftbook::ch20 {
namespace {

/// The first interferogram that has no NaN in it, among the first few.
std::vector<double> first_sound_one(const SignalStack& stack) {
  std::vector<double> samples(stack.samples_each);
  for (std::size_t row = 0; row < std::min<std::size_t>(stack.count(), 16); ++row) {
    stack.read(row, samples);
    if (std::isfinite(centre_on_cpu(samples.data(), static_cast<int>(samples.size())).mean)) break;
  }
  return samples;
}

/// Signs that `samples` is no whole interferogram, or that `recipe` does not suit it.
Strings doubts_about(std::span<const double> samples, const Recipe& recipe, const Settings& settings) {
  const int n = static_cast<int>(samples.size());
  const auto [mean, zpd] = centre_on_cpu(samples.data(), n);
  const Sides sides(zpd, n);
  double variance = 0;
  for (const double sample : samples) variance += (sample - mean) * (sample - mean) / n;

  Strings doubts;
  const auto doubt = [&](bool holds, const std::string& text) {
    if (holds) doubts.push_back(text);
  };
  doubt(!(std::abs(samples[zpd] - mean) > 4.5 * std::sqrt(variance)),
        "no burst stands out. Is it an interferogram, and is all of it there?");
  doubt(sides.shorter < 32 || (recipe.phase == Phase::mertz && recipe.phase_half_width > sides.shorter),
        fmt::format("there are only {} samples on one side of its centre, too few for the phase. Is it cut short?",
                    sides.shorter));
  doubt(sides.is_one_sided(recipe.half_width) && recipe.phase == Phase::magnitude,
        "it has only one long side, so its magnitude is distorted. Use --phase mertz.");
  doubt(recipe.half_width > sides.longer + sides.longer / 50,
        fmt::format("the window reaches {} samples from its centre, and it has only {}.", recipe.half_width,
                    sides.longer));
  doubt(settings.half_width == 0 && sides.half_width() > recipe.half_width + recipe.half_width / 10,
        fmt::format("by itself it would get a half-width of {}, and here it gets another file's {}.",
                    sides.half_width(), recipe.half_width));
  return doubts;
}

void describe_recipe(Report& report, const Recipe& recipe, Centre centre) {
  const Sides sides(centre.zpd, recipe.samples);
  const bool is_mertz = recipe.phase == Phase::mertz;
  report.field("samples", recipe.samples);
  report.field("zpd", centre.zpd);
  report.field("window", recipe.window);
  report.field("half_width", recipe.half_width);
  report.field("size", recipe.size);
  report.field("phase", is_mertz ? "mertz" : "magnitude");
  report.field("phase_half_width", is_mertz ? Cell(recipe.phase_half_width) : Cell());
  report.say(
      fmt::format("The first interferogram has {} samples, and its zero path difference is at {}. The window is {} of "
                  "half-width {}, the transform has size {}, and the result is {}.",
                  recipe.samples, centre.zpd, recipe.window, recipe.half_width, recipe.size,
                  is_mertz ? fmt::format("corrected by Mertz's phase, of half-width {}", recipe.phase_half_width)
                           : "its magnitude"));
  if (is_mertz && sides.is_one_sided(recipe.half_width))
    report.say("It has only one long side, so a ramp evens out the weights.");
  if (2 * std::min(recipe.half_width, sides.longer) > recipe.size + 1) {
    report.warn(
        fmt::format("At --size {} the bins are too far apart to show all that the window resolves.", recipe.size));
  }
}

void draw(Report& report, std::span<const double> samples, const FileRun& run, bool has_wavenumbers) {
  Series interferogram{"", Series::Style::line}, spectrum = interferogram;
  for (std::size_t i = 0; i < samples.size(); ++i) interferogram.add(i, samples[i]);
  for (std::size_t k = 0; k < run.first_spectrum.size(); ++k)
    spectrum.add(static_cast<double>(k) * run.step, run.first_spectrum[k]);
  report.chart(
      {.title = "The first interferogram", .x_label = "sample", .y_label = "signal", .series = {interferogram}});
  report.chart({.title = "The first spectrum",
                .x_label = has_wavenumbers ? "wavenumber (1/cm)" : "cycles a sample",
                .y_label = "value",
                .series = {spectrum}});
}

void list_results(Report& report, const Strings& written, const Strings& failures) {
  constexpr std::size_t most_listed = 8;
  Table outputs{"outputs", {{"file", ""}}}, failed{"failures", {{"message", ""}}};
  for (const std::string& name : written) outputs.add({name});
  for (const std::string& message : failures) failed.add({message});
  report.table(outputs);
  report.table(failed);
  if (written.size() > most_listed)
    report.say(fmt::format("Wrote {} files, from {} to {}", written.size(), written.front(), written.back()));
  for (std::size_t i = 0; i < written.size() && written.size() <= most_listed; ++i) report.say("Wrote " + written[i]);
  std::fflush(stdout);
  for (const std::string& message : failures) fmt::print(stderr, "error: {}\n", message);
}

}  // namespace

bool process_files(Report& report, const Settings& settings) {
  Strings failures;
  const std::vector<SignalStack> stacks = survey(settings, failures);
  if (stacks.empty()) throw Error(join(failures, "\nerror: "));
  const std::vector<double> first = first_sound_one(stacks.front());
  const Recipe recipe = settings.recipe_for(first);
  FileRun run(stacks, output_names(settings, stacks), recipe, settings.nyquist);
  describe_recipe(report, recipe, centre_on_cpu(first.data(), recipe.samples));

  for (const std::string& note : stacks.front().notes)
    report.say("Its " + replace_all(note, "signal:", "signal is") + ".");

  const std::string path = settings.path != "auto" ? settings.path : is_emulated ? "fftw" : "pipeline";
  const Method method = path == "fftw" ? Method::fftw : path == "serial" ? Method::serial : Method::pipeline;
  if (method != Method::fftw) start_device();
  const double seconds = cpu_timer([&] {
    for (const Job& job : run.jobs(method)) run_job(job, method, settings.threads);
  })(1);

  const bool is_timed = method == Method::fftw || !is_emulated;
  report.field("path", path);
  report.field("spectra", run.spectra_made);
  report.field("seconds", is_timed ? Cell(seconds) : Cell());
  report.field("unit", settings.nyquist ? "cm-1" : "cycles/sample");
  report.field("bin_width", run.step);
  report.say(fmt::format("\n{} {} of {} bins, by {}{}. Bin k is at k × {:.9g} {}.", run.spectra_made,
                         run.spectra_made == 1 ? "spectrum" : "spectra", recipe.bins(),
                         method == Method::fftw
                             ? "FFTW"
                             : fmt::format("the {} path on {}", path, is_emulated ? "the emulator" : device_name()),
                         is_timed ? " in " + format_seconds(seconds) : "", run.step,
                         settings.nyquist ? "cm⁻¹" : "cycles a sample; --nyquist gives wavenumbers"));
  if (settings.out.empty()) report.say("Nothing was saved. Add --out PATH, or --plot FILE to see the first.");
  for (const SignalStack& stack : stacks) {
    for (const std::string& warning : stack.warnings) report.warn(stack.path + ": " + warning);
    if (!run.failures.empty()) continue;
    for (const std::string& doubt : doubts_about(first_sound_one(stack), recipe, settings))
      report.warn(stack.path + ": " + doubt);
  }
  for (const std::string& warning : run.warnings) report.warn(warning);
  draw(report, first, run, settings.nyquist.has_value());
  failures.insert(failures.end(), run.failures.begin(), run.failures.end());
  list_results(report, run.published(), failures);
  return failures.empty();
}

}  // namespace fftbook::ch20
