#include "program/spectrogram.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/error.hpp"
#include "program/analysis.hpp"

namespace fftbook::ch05 {
namespace {

constexpr std::size_t fewest_samples = 32;
// A cell that is thinner than a pixel may not be drawn at all, and a steady tone is one cell thick.
constexpr std::size_t most_columns = 300;
constexpr std::size_t most_rows = 160;

double highest_in(const std::vector<double>& row) { return *std::max_element(row.begin(), row.end()); }

double highest_in(const Heatmap& map) {
  double highest = 0;
  for (const std::vector<double>& row : map.rows) highest = std::max(highest, highest_in(row));
  return highest;
}

/// How many neighbours must share a cell for `count` of them to fit in `cells`.
std::size_t sharing(std::size_t count, std::size_t cells) { return (count + cells - 1) / cells; }

/// One row for each bin. Frames that share a column give it their highest amplitudes, so that a click is not lost.
Heatmap transform_frames(const Recording& recording, const Settings& settings) {
  // A longer frame tells frequencies apart better, and times worse. One that grows like √L improves both with L.
  const std::span<const double> samples = recording.samples;
  const auto balanced = static_cast<std::size_t>(8 * std::sqrt(static_cast<double>(samples.size())));
  const std::size_t frame = std::bit_floor(std::min(balanced, samples.size() / 4));
  const std::vector<double> window = make_window(settings, frame);
  const std::vector<std::size_t> starts = segment_starts(samples.size(), frame, frame / 2);
  const std::size_t share = sharing(starts.size(), most_columns);

  Heatmap map{.label = "dB"};
  const std::size_t negative = recording.imaginary.empty() ? 0 : frame / 2;
  map.rows.assign(negative + frame / 2 + 1, std::vector<double>((starts.size() + share - 1) / share));
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const std::vector<double> spectrum = segment_spectrum(recording, starts[i], window);
    for (std::size_t k = 0; k < map.rows.size(); ++k) {
      map.rows[k][i / share] = std::max(map.rows[k][i / share], spectrum.at(k));
    }
  }
  const double hop = static_cast<double>(starts.back()) / static_cast<double>(starts.size() - 1);
  map.x0 = (static_cast<double>(frame) + hop * static_cast<double>(share - 1)) / 2 / recording.sample_rate;
  map.dx = hop * static_cast<double>(share) / recording.sample_rate;
  map.dy = frequency_of(1, frame, recording.sample_rate);
  map.y0 = -map.dy * static_cast<double>(negative);
  return map;
}

/// Drops the rows beyond `--max-frequency` or, without it, those well beyond the last that has something to show.
void crop(Heatmap& map, const Settings& settings) {
  const double visible = highest_in(map) / 100;
  const double zero = std::round(-map.y0 / map.dy);
  double last = 0;
  for (std::size_t k = 0; k < map.rows.size(); ++k) {
    if (highest_in(map.rows[k]) >= visible) last = std::max(last, std::abs(static_cast<double>(k) - zero));
  }
  const double wanted = settings.max_frequency ? *settings.max_frequency / map.dy : 1.25 * (last + 8);
  const double reach = std::floor(std::clamp(wanted, 1.0, static_cast<double>(map.rows.size() - 1) - zero));
  const double dropped = std::max(zero - reach, 0.0);
  map.rows.resize(static_cast<std::size_t>(zero + reach + 1));
  map.rows.erase(map.rows.begin(), map.rows.begin() + static_cast<std::ptrdiff_t>(dropped));
  map.y0 += map.dy * dropped;
}

void merge_rows(Heatmap& map) {
  const std::size_t share = sharing(map.rows.size(), most_rows);
  std::vector<std::vector<double>> merged;
  for (std::size_t k = 0; k < map.rows.size(); ++k) {
    if (k % share == 0) merged.push_back(map.rows[k]);
    for (std::size_t i = 0; i < map.rows[k].size(); ++i) merged.back()[i] = std::max(merged.back()[i], map.rows[k][i]);
  }
  map.rows = merged;
  map.y0 += map.dy * static_cast<double>(share - 1) / 2;
  map.dy *= static_cast<double>(share);
}

}  // namespace

Heatmap spectrogram(const Recording& recording, const Settings& settings) {
  if (recording.samples.size() < fewest_samples) {
    throw Error(fmt::format("--spectrogram needs at least {} samples, and there are {}", fewest_samples,
                            recording.samples.size()));
  }
  Heatmap map = transform_frames(recording, settings);
  crop(map, settings);
  merge_rows(map);
  const double highest = highest_in(map);
  for (std::vector<double>& row : map.rows) {
    for (double& value : row) value = 20 * std::log10(value > highest / 1000 ? value / highest : 1.0 / 1000);
  }
  return map;
}

}  // namespace fftbook::ch05
