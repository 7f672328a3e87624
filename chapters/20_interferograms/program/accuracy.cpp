#include <fmt/format.h>

#include <algorithm>

#include "experiments.hpp"
#include "file_run.hpp"
#include "given/sounder.hpp"
#include "gpu/device.hpp"
#include "interferograms.hpp"
#include "reference/signal.hpp"
#include "support/format.hpp"

namespace fftbook::ch20 {
namespace {

constexpr double bin_width = 2 * Sounder::nyquist / Sounder::samples;  // From one bin to the next.

/// The sounder's first interferograms, with two in a batch.
std::vector<double> spectra_by(Method method, int count, std::size_t threads) {
  const Sounder sounder;
  const Recipe recipe = Sounder::recipe();
  std::vector<double> spectra(count * recipe.bins());
  const auto read = [&](Batch& batch) {
    batch.count = 2;
    for (int i = 0; i < 2; ++i)
      sounder.measure(2 * batch.number + i, {batch.samples + i * recipe.samples, Sounder::samples});
  };
  const auto write = [&](const Batch& batch) {
    std::copy_n(batch.spectra, 2 * recipe.bins(), &spectra[2 * batch.number * recipe.bins()]);
  };
  run_job({recipe, count / 2U, 2, read, write}, method, threads);
  return spectra;
}

void find_lines(Report& report, std::span<const double> spectra) {
  constexpr std::ptrdiff_t reach = 40;
  const std::size_t bins = Sounder::recipe().bins();
  Table table{"lines", {{"band", "band"}, {"planted", "planted at (1/cm)"}, {"found", "peak found at"}}};
  Chart chart{.title = "Two of the spectra", .x_label = "wavenumber (1/cm)", .y_label = "value"};
  for (std::size_t band = 0; band < Sounder::bands; ++band) {
    const std::span spectrum = spectra.subspan(band * bins, bins);
    for (const double line : Sounder::planted[band].lines) {
      const auto near = spectrum.begin() + std::lround(line / bin_width);
      const double found =
          bin_width * static_cast<double>(std::max_element(near - reach, near + reach) - spectrum.begin());
      report.validate("The wavenumber of a planted line", std::abs(found - line), bin_width);
      table.add({band, line, found});
    }
    Series& series = chart.series.emplace_back(Series{fmt::format("band {}", band), Series::Style::line});
    for (std::size_t k = 800; k < 4000; ++k) series.add(bin_width * static_cast<double>(k), spectrum[k]);
  }
  report.heading("The planted lines");
  report.table(table);
  report.chart(chart);
}

/// Only within the bands. Outside them a + b is noise about 0, and dividing by it shows nothing.
void draw_differences(Report& report, const std::vector<double>& on_gpu, const std::vector<double>& on_cpu) {
  Chart chart{.title = fmt::format("{} (a) against FFTW (b)", is_emulated ? "The emulator" : "The GPU"),
              .x_label = "bin",
              .y_label = "(a − b) / ((a + b) / 2)"};
  for (std::size_t band = 0; band < Sounder::bands; ++band) {
    Series& series = chart.series.emplace_back(Series{fmt::format("band {}", band), Series::Style::points});
    for (long k = std::lround(Sounder::planted[band].from / bin_width);
         k <= std::lround(Sounder::planted[band].to / bin_width); ++k) {
      const double a = on_gpu[band * Sounder::recipe().bins() + k], b = on_cpu[band * Sounder::recipe().bins() + k];
      series.add(k, (a - b) / ((a + b) / 2));
    }
  }
  report.chart(chart);
}

}  // namespace

void show_example(Report& report) {
  const std::vector<double> samples{3, 2, 1, 4, 9, 2, 1, 2};
  Lane lane({.recipe = {8, 8, 4, 2, Phase::magnitude, "triangular"}});
  lane.samples.upload(samples.data());
  find_centres(lane.samples.data(), 8, 1, lane.centres.data(), lane.stream);
  apodise(lane.samples.data(), 8, 1, lane.centres.data(), lane.window(), lane.padded.data(), 8, lane.stream);
  finish();
  std::vector<double> padded(samples.size());
  lane.padded.download(padded.data());
  const Centre centre = centre_on_cpu(samples.data(), 8);

  Table table{"example",
              {{"i", "i"},
               {"sample", "sample"},
               {"centred", "less the mean"},
               {"offset", "offset"},
               {"windowed", "windowed"},
               {"place", "goes to place"}}};
  for (int i = 0; i < 8; ++i) {
    const int offset = i - centre.zpd, place = (offset + 8) % 8;
    table.add({i, std::lround(samples[i]), std::lround(samples[i] - centre.mean), offset,
               fmt::format("{:.2f}", padded[place] + 0.0), place});
  }
  report.heading("Eight samples, under a triangular window of half-width 4");
  report.table(table);
}

void compare_paths(Report& report, std::size_t threads) {
  const int count = is_emulated ? 4 : Sounder::detectors * Sounder::bands;
  const std::vector<double> on_cpu = spectra_by(Method::fftw, count, threads);
  report.validate("The serial path",
                  relative_error(to_signal(spectra_by(Method::serial, count, threads)), to_signal(on_cpu)));
  const std::vector<double> on_gpu = spectra_by(Method::pipeline, count, threads);
  const double error = relative_error(to_signal(on_gpu), to_signal(on_cpu));
  report.validate("The pipeline", error);
  find_lines(report, on_gpu);

  report.field("difference", error);
  report.say(fmt::format("\nOver {} spectra, the pipeline differs from FFTW's path by {} in relative L2.", count,
                         format_error(error)));
  if (is_emulated) report.say("Here FFTW stands in for cuFFT, so the two can agree to the last bit.");
  draw_differences(report, on_gpu, on_cpu);
}

}  // namespace fftbook::ch20
