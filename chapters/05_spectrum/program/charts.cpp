#include "program/charts.hpp"

#include <algorithm>
#include <cmath>

namespace fftbook::ch05 {
namespace {

/// A line through `values`, which are `step` apart from `first` on. Of those that share a pixel it keeps only the
/// lowest and the highest, which looks the same as drawing them all.
Series outline(std::span<const double> values, double step, double first = 0) {
  constexpr std::size_t pixels = 1500;
  const std::size_t share = values.size() / pixels + 1;
  Series series{"", Series::Style::line};
  for (std::size_t start = 0; start < values.size(); start += share) {
    const std::span<const double> part = values.subspan(start, std::min(share, values.size() - start));
    const auto [lowest, highest] = std::minmax_element(part.begin(), part.end());
    const auto add = [&](auto at) { series.add(first + step * static_cast<double>(start + (at - part.begin())), *at); };
    add(std::min(lowest, highest));
    if (lowest != highest) add(std::max(lowest, highest));
  }
  return series;
}

Series outline(const Analysis& analysis, std::span<const double> bins) {
  return outline(bins, analysis.frequency(static_cast<double>(analysis.zero + 1)), analysis.frequency_at(bins.front()));
}

std::string time_label(const Recording& recording) { return "time from the start (" + recording.time_unit + ")"; }
std::string frequency_label(const Recording& recording) { return "frequency (" + recording.unit + ")"; }

}  // namespace

Chart signal_chart(const Recording& recording) {
  return {.title = recording.name,
          .x_label = time_label(recording),
          .y_label = recording.imaginary.empty() ? "signal" : "real part",
          .series = {outline(recording.samples, 1 / recording.sample_rate)}};
}

Chart peaks_chart(const Analysis& analysis, const Recording& recording, double top) {
  Series peaks{"", Series::Style::points};
  for (const Peak& peak : analysis.peaks) {
    if (std::abs(analysis.frequency(peak.bin)) <= top) peaks.add(analysis.frequency(peak.bin), peak.amplitude);
  }
  return {.title = "Its spectrum, with a dot on each listed peak",
          .x_label = frequency_label(recording),
          .y_label = "amplitude",
          .series = {outline(analysis, analysis.up_to(top)), peaks}};
}

Chart whole_spectrum_chart(const Analysis& analysis, const Recording& recording) {
  Series series = outline(analysis, analysis.spectrum);
  // Zero has no logarithm, and a bin that happens to be tiny would take up most of the scale.
  const double highest = *std::max_element(series.y.begin(), series.y.end());
  for (double& amplitude : series.y) amplitude = std::max(amplitude, 1e-8 * highest);
  return {.title = "The whole spectrum, on a logarithmic scale",
          .x_label = frequency_label(recording),
          .y_label = "amplitude",
          .y_scale = highest > 0 ? Chart::Scale::log10 : Chart::Scale::linear,
          .series = {series}};
}

Chart spectrogram_chart(const Heatmap& map, const Recording& recording) {
  return {.title = "How the spectrum changes",
          .x_label = time_label(recording),
          .y_label = frequency_label(recording),
          .heatmap = map};
}

}  // namespace fftbook::ch05
