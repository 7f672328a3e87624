#include "program/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/format.hpp"

namespace fftbook::ch05 {
namespace {

// With the labels, a picture fits in 80 columns.
constexpr std::size_t width = 64;
constexpr std::size_t height = 12;

/// `values` squeezed or stretched to `count` cells. Each takes the highest value in it, as a mean would flatten a peak.
std::vector<double> fit(std::span<const double> values, std::size_t count) {
  std::vector<double> cells;
  for (std::size_t cell = 0; cell < count; ++cell) {
    // Value i lies i / (size − 1) of the way along. These are the ones nearest to the cell's two edges.
    const auto at_edge = [&](std::size_t edge) { return (edge * (values.size() - 1) + count / 2) / count; };
    const std::size_t first = at_edge(cell);
    const std::size_t end = cell + 1 == count ? values.size() : std::max(at_edge(cell + 1), first + 1);
    cells.push_back(*std::ranges::max_element(values.subspan(first, end - first)));
  }
  return cells;
}

std::string line(const std::string& label, std::string_view edge, const std::string& cells) {
  return fmt::format(" {:>9} {}{}\n", label, edge, cells.substr(0, cells.find_last_not_of(' ') + 1));
}

/// The smallest of 1, 2 or 5 times a power of ten that is at least `least`.
double round_step(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

/// A ruler from `first` to `last`, with its numbers and its name under it.
std::string ruler(double first, double last, const std::string& name) {
  const double step = round_step((last - first) / 6);
  Strings marks(width, "─");
  std::string numbers;
  for (double count = std::ceil(first / step); count * step <= last + step / 100; ++count) {
    const double place = std::clamp((count * step - first) / (last - first) * width, 0.0, width - 1.0);
    const auto column = static_cast<std::size_t>(place);
    const std::string number = fmt::format("{:g}", count * step);
    marks[column] = "┬";
    numbers.resize(std::max(column - std::min(column, number.size() / 2), numbers.size() + (numbers.empty() ? 0 : 1)),
                   ' ');
    numbers += number;
  }
  return line("", "└", join(marks, "")) + line("", " ", numbers) + line("", " ", fmt::format("{:^{}}", name, width));
}

/// The decibels from one shade to the next, chosen so that the median cell is blank unless it is very strong.
double shade_step(const std::vector<std::vector<double>>& columns) {
  std::vector<double> cells;
  for (const std::vector<double>& column : columns) cells.insert(cells.end(), column.begin(), column.end());
  std::sort(cells.begin(), cells.end());
  return std::clamp(std::floor(-cells[cells.size() / 2] / 4), 2.0, 10.0);
}

}  // namespace

std::string draw_spectrum(const Analysis& analysis, const Recording& recording, double top) {
  const std::span<const double> shown = analysis.up_to(top);
  const std::vector<double> bars = fit(shown, width);
  const double highest = *std::max_element(bars.begin(), bars.end());
  if (highest <= analysis.rounding) return "It is zero, apart from rounding errors.";

  const char* const eighths[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  std::string picture = "\n amplitude\n";
  for (std::size_t row = height; row-- > 0;) {
    std::string cells;
    for (const double bar : bars) {
      const double filled = bar / highest * height - static_cast<double>(row);
      cells += eighths[std::lround(8 * std::clamp(filled, 0.0, 1.0))];
    }
    const bool labelled = (row + 1) % (height / 2) == 0;
    const double level = highest * static_cast<double>(row + 1) / height;
    picture += labelled ? line(fmt::format("{:.3g}", level), "┤", cells) : line("", "│", cells);
  }
  picture += ruler(analysis.frequency_at(shown.front()), analysis.frequency_at(shown.back()),
                   "frequency (" + recording.unit + ")");
  if (shown.size() == analysis.spectrum.size()) return picture;
  double rest = 0;
  for (const double& amplitude : analysis.spectrum) {
    if (&amplitude < &shown.front() || &amplitude > &shown.back()) rest = std::max(rest, amplitude);
  }
  return picture + fmt::format("The spectrum goes on to {:.7g} {}, with nothing higher than {}.", analysis.nyquist(),
                               recording.unit, format_number(rest));
}

std::string draw_spectrogram(const Heatmap& map, const Recording& recording) {
  std::vector<std::vector<double>> columns(width);
  for (const std::vector<double>& row : map.rows) {
    const std::vector<double> cells = fit(row, width);
    for (std::size_t x = 0; x < width; ++x) columns[x].push_back(cells[x]);
  }
  for (std::vector<double>& column : columns) column = fit(column, height);

  const char* const shades[] = {"█", "▓", "▒", "░", " "};
  const double decibels_per_shade = shade_step(columns);
  const double bottom = std::min(map.y0, 0.0);
  const double top = map.y0 + map.dy * static_cast<double>(map.rows.size() - 1);
  std::string picture = fmt::format("Each lighter shade is {:g} dB weaker.\n\n", decibels_per_shade);
  picture += fmt::format(" frequency ({})\n", recording.unit);
  for (std::size_t row = height; row-- > 0;) {
    std::string cells;
    for (const std::vector<double>& column : columns) {
      cells += shades[static_cast<std::size_t>(std::min(-column[row] / decibels_per_shade, 4.0))];
    }
    const double middle = bottom + (top - bottom) * (static_cast<double>(row) + 0.5) / height;
    picture += row % 2 == 1 ? line(format_number(middle), "┤", cells) : line("", "│", cells);
  }
  const double end = map.x0 + map.dx * static_cast<double>(map.rows[0].size() - 1);
  return picture + ruler(map.x0, end, "time (" + recording.time_unit + ")");
}

}  // namespace fftbook::ch05
