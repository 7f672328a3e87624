#include "process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "file_run.hpp"
#include "gpu/device.hpp"
#include "inputs.hpp"
#include "support/format.hpp"
#include "timing/timer.hpp"

namespace fftbook::ch20 {
namespace {

/// Ways in which the user's own flags do not suit the first interferogram of `source`.
Strings doubts_about(const Source& source) {
  const Recipe& recipe = source.recipe;
  const Sides sides(source.zpd, recipe.samples);
  Strings doubts;
  const auto doubt = [&](bool holds, const std::string& text) {
    if (holds) doubts.push_back(text);
  };
  doubt(recipe.phase == Phase::mertz && recipe.phase_half_width > sides.shorter,
        fmt::format("the phase's window reaches {} samples from its centre, and on one side it has only {}.",
                    recipe.phase_half_width, sides.shorter));
  doubt(sides.is_one_sided(recipe.half_width) && recipe.phase == Phase::magnitude,
        "it has only one long side, so its magnitude is distorted. Use --phase mertz.");
  doubt(recipe.half_width > sides.longer + sides.longer / 50,
        fmt::format("the window reaches {} samples from its centre, and it has only {}.", recipe.half_width,
                    sides.longer));
  return doubts;
}

/// The rows of one matrix need one size of transform. The largest is taken, which only adds zeros to the others.
void share_size(std::vector<Source>& sources) {
  int size = 0;
  for (const Source& source : sources) size = std::max(size, source.recipe.size);
  for (Source& source : sources) source.recipe.size = size;
}

void list_recipes(Report& report, const std::vector<Source>& sources, const FileRun& run) {
  Table table{"inputs",
              {{"file", ""}, {"samples", ""}, {"zpd", ""}, {"half_width", ""}, {"size", ""}, {"bin_width", ""}}};
  std::set<int> half_widths, sizes;
  for (const auto& [stack, recipe, has_own_half_width, zpd] : sources) {
    table.add({stack.path, recipe.samples, zpd, recipe.half_width, recipe.size, run.step(recipe)});
    half_widths.insert(recipe.half_width);
    sizes.insert(recipe.size);
  }
  report.table(table);
  if (half_widths.size() > 1) {
    report.say(fmt::format(
        "Each file has the half-width that suits it, from {} to {}. --half-width gives them all one resolution.",
        *half_widths.begin(), *half_widths.rbegin()));
  }
  if (sizes.size() > 1) {
    report.say(
        fmt::format("Their transforms have sizes from {} to {}, and what follows is for the first. --size gives them "
                    "all the same bins.",
                    *sizes.begin(), *sizes.rbegin()));
  }
}

void describe_recipe(Report& report, const Recipe& recipe, int zpd) {
  const Sides sides(zpd, recipe.samples);
  const bool is_mertz = recipe.phase == Phase::mertz;
  report.field("samples", recipe.samples);
  report.field("zpd", zpd);
  report.field("window", recipe.window);
  report.field("half_width", recipe.half_width);
  report.field("size", recipe.size);
  report.field("phase", is_mertz ? "mertz" : "magnitude");
  report.field("phase_half_width", is_mertz ? Cell(recipe.phase_half_width) : Cell());
  report.say(
      fmt::format("The first interferogram has {} samples, and its zero path difference is at {}. The window is {} of "
                  "half-width {}, the transform has size {}, and the result is {}.",
                  recipe.samples, zpd, recipe.window, recipe.half_width, recipe.size,
                  is_mertz ? fmt::format("corrected by Mertz's phase, of half-width {}", recipe.phase_half_width)
                           : "its magnitude"));
  if (is_mertz && sides.is_one_sided(recipe.half_width))
    report.say("It has only one long side, so a ramp evens out the weights.");
  if (2 * std::min(recipe.half_width, sides.longer) > recipe.size + 1) {
    report.warn(
        fmt::format("At --size {} the bins are too far apart to show all that the window resolves.", recipe.size));
  }
}

void draw(Report& report, const Source& first, const FileRun& run, bool has_wavenumbers) {
  std::vector<double> samples(first.stack.samples_each);
  first.stack.read(0, samples);
  Series interferogram{"", Series::Style::line}, spectrum = interferogram;
  for (std::size_t i = 0; i < samples.size(); ++i) interferogram.add(i, samples[i]);
  for (std::size_t k = 0; k < run.first_spectrum.size(); ++k)
    spectrum.add(static_cast<double>(k) * run.step(first.recipe), run.first_spectrum[k]);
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
  std::vector<Source> sources = survey(settings, failures);
  if (sources.empty()) throw Error(join(failures, "\nerror: "));
  const Strings names = output_names(settings, sources);
  // With an input left out, the rows of a shared result would have the wrong numbers.
  const bool is_one_file = !settings.out.empty() && names.front() == settings.out;
  const auto refuse = [&] {
    throw Error(join(failures, "\nerror: ") + (is_one_file ? fmt::format("\n{} was not written.", settings.out) : ""));
  };
  if (is_one_file && !failures.empty()) refuse();
  if (is_one_file) share_size(sources);

  const Source& first = sources.front();
  const Recipe& recipe = first.recipe;
  FileRun run(sources, names, {settings.nyquist, settings.is_unchecked});
  describe_recipe(report, recipe, first.zpd);
  list_recipes(report, sources, run);
  for (const std::string& note : first.stack.notes)
    report.say("Its " + replace_all(note, "signal:", "signal is") + ".");

  const std::string path = settings.path != "auto" ? settings.path : is_emulated ? "fftw" : "pipeline";
  const Method method = path == "fftw" ? Method::fftw : path == "serial" ? Method::serial : Method::pipeline;
  if (method != Method::fftw) start_device();
  const double seconds = cpu_timer([&] { run_jobs(run.jobs(method), method, settings.threads); })(1);
  failures.insert(failures.end(), run.failures.begin(), run.failures.end());
  const std::size_t made = run.spectra_made();
  if (!failures.empty() && (made == 0 || (is_one_file && run.has_bad_input()))) refuse();

  const bool is_timed = method == Method::fftw || !is_emulated;
  report.field("path", path);
  report.field("spectra", made);
  report.field("seconds", is_timed ? Cell(seconds) : Cell());
  report.field("unit", settings.nyquist ? "cm-1" : "cycles/sample");
  report.field("bin_width", run.step(recipe));
  report.say(fmt::format("\n{} {} of {} bins, by {}{}. Bin k is at k × {:.9g} {}.", made,
                         made == 1 ? "spectrum" : "spectra", recipe.bins(),
                         method == Method::fftw
                             ? "FFTW"
                             : fmt::format("the {} path on {}", path, is_emulated ? "the emulator" : device_name()),
                         is_timed ? " in " + format_seconds(seconds) : "", run.step(recipe),
                         settings.nyquist ? "cm⁻¹" : "cycles a sample; --nyquist gives wavenumbers"));
  if (settings.out.empty()) report.say("Nothing was saved. Add --out PATH, or --plot FILE to see the first.");
  for (const Source& source : sources) {
    for (const std::string& warning : source.stack.warnings) report.warn(source.stack.path + ": " + warning);
    for (const std::string& doubt : doubts_about(source)) report.warn(source.stack.path + ": " + doubt);
  }
  for (const std::string& warning : run.warnings) report.warn(warning);
  draw(report, first, run, settings.nyquist.has_value());
  list_results(report, run.published(), failures);
  return failures.empty();
}

}  // namespace fftbook::ch20
