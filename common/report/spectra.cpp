#include "report/spectra.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "report/text_charts.hpp"

namespace fftbook {
namespace {

std::string frequency_label(const Recording& recording) { return "frequency (" + recording.unit + ")"; }

}  // namespace

void show_spectrogram(Report& report, const Recording& recording, const Heatmap& map) {
  const std::string time_label = "time (" + recording.time_unit + ")";
  report.heading("Its spectrogram");
  report.say(draw_shades(map, time_label, frequency_label(recording)));
  report.chart({.title = "Spectrogram", .x_label = time_label, .y_label = frequency_label(recording), .heatmap = map});
}

void show_density(Report& report, const Recording& recording, const std::vector<double>& density, std::size_t n) {
  const double bin_width = recording.sample_rate / static_cast<double>(n), highest = std::ranges::max(density);
  const double power = bin_width * std::accumulate(density.begin(), density.end(), 0.0);
  std::vector<double> sorted = density;
  std::ranges::sort(sorted);
  const double median = sorted[sorted.size() / 2];
  const double strongest = bin_width * static_cast<double>(std::ranges::max_element(density) - density.begin());
  const std::string unit = recording.unit == "Hz" ? "units²/Hz" : "units²/(" + recording.unit + ")";
  report.field("power", power);
  report.field("median_density", median);
  report.field("strongest_frequency", strongest);
  report.heading("Welch's estimate");
  report.say(
      fmt::format("The density is greatest at {:.4g} {}, and its median is {:.3g} {}. Its area, the mean power, is "
                  "{:.3g} units².",
                  strongest, recording.unit, median, unit, power));
  Series series{"", Series::Style::line};
  for (std::size_t k = 0; k < density.size(); ++k)
    series.add(bin_width * static_cast<double>(k), std::max(density[k], 1e-16 * highest));
  report.chart({.title = "Power spectral density",
                .x_label = frequency_label(recording),
                .y_label = unit,
                .y_scale = highest > 0 ? Chart::Scale::log10 : Chart::Scale::linear,
                .series = {series}});
}

}  // namespace fftbook
