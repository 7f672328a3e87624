#include "filter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "multidimensional.hpp"
#include "reference/reference.hpp"

namespace fftbook::ch18 {
namespace {

/// A bin's place, as whole waves down and across the picture. The second half of each axis is the negative half.
struct Waves {
  double down = 0;
  double across = 0;
};

Waves waves_of(std::size_t bin, const Picture& picture) {
  const auto with_sign = [](std::size_t k, std::size_t n) {
    return static_cast<double>(k) - static_cast<double>(2 * k > n ? n : 0);
  };
  return {with_sign(bin / picture.columns, picture.rows), with_sign(bin % picture.columns, picture.columns)};
}

double cycles_a_pixel(Waves waves, const Picture& picture) {
  return std::hypot(waves.down / static_cast<double>(picture.rows),
                    waves.across / static_cast<double>(picture.columns));
}

/// The mean of `count` channels from `first`.
Signal plane_of(const Picture& picture, std::size_t first, std::size_t count) {
  Signal plane(picture.rows * picture.columns);
  for (std::size_t i = 0; i < plane.size(); ++i) {
    for (std::size_t c = first; c < first + count; ++c) plane[i] += picture.levels[i * picture.channels + c];
    plane[i] /= static_cast<double>(count);
  }
  return plane;
}

std::uint8_t level_of(double value) { return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0, 255.0))); }

/// How many bins lie between `bin` and the nearer of `stripes` and its mirror. A real picture has each wave in both.
double distance_from(std::size_t stripes, std::size_t bin, const Picture& picture) {
  const Waves peak = waves_of(stripes, picture), waves = waves_of(bin, picture);
  return std::min(std::hypot(waves.down - peak.down, waves.across - peak.across),
                  std::hypot(waves.down + peak.down, waves.across + peak.across));
}

/// The bins of any `stripes` are single pixels, so each gets a ring round it.
Picture draw_spectrum(const Signal& bins, const Picture& original, std::size_t stripes) {
  constexpr double decades = 5.5;  // From white, which is a whole picture at full brightness, down to black.
  const std::size_t rows = original.rows, columns = original.columns;
  Picture drawn{rows, columns, 1, std::vector<std::uint8_t>(bins.size())};
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    const std::size_t row = (bin / columns + rows / 2) % rows, column = (bin + columns / 2) % columns;
    const double share = std::abs(bins[bin]) / (255 * static_cast<double>(bins.size()));
    const bool is_on_ring = stripes != 0 && std::lround(distance_from(stripes, bin, original)) == 9;
    drawn.levels[row * columns + column] = is_on_ring ? 255 : level_of(255 * (1 + std::log10(share) / decades));
  }
  return drawn;
}

/// The bin of the strongest wave that is faster than the cutoff, or 0 if there is none.
std::size_t strongest_stripes(const Signal& bins, const Picture& picture, double cutoff) {
  std::size_t strongest = 0;
  double power = 1e-6;
  for (std::size_t bin = 1; bin < bins.size(); ++bin) {
    const Waves waves = waves_of(bin, picture);
    const bool is_mirror = waves.across < 0 || (waves.across == 0 && waves.down < 0);
    if (is_mirror || std::norm(bins[bin]) <= power || cycles_a_pixel(waves, picture) <= cutoff) continue;
    strongest = bin;
    power = std::norm(bins[bin]);
  }
  return strongest;
}

/// What each bin is multiplied by. Every slope is a bell curve, since a sharp edge would ring.
std::vector<double> gains(const Picture& picture, const Filter& filter, std::size_t stripes) {
  constexpr double notch_bins = 1.5;
  const auto bell = [](double distance) { return std::exp(-distance * distance / 2); };
  std::vector<double> all(picture.rows * picture.columns, 1);
  for (std::size_t bin = 0; bin < all.size(); ++bin) {
    if (filter.kind != "notch") {
      const double slow = bell(cycles_a_pixel(waves_of(bin, picture), picture) / filter.cutoff);
      all[bin] = filter.kind == "low" ? slow : 1 - slow;
    } else if (stripes != 0) {
      all[bin] = 1 - bell(distance_from(stripes, bin, picture) / notch_bins);
    }
  }
  return all;
}

void report_stripes(Report& report, const Signal& bins, std::size_t stripes, const Picture& picture) {
  if (stripes == 0)
    return report.warn("The picture has no wave that is faster than the cutoff, so nothing is taken out.");
  const Waves waves = waves_of(stripes, picture);
  Table table{"stripes",
              {{"down", "waves down"},
               {"across", "waves across"},
               {"period", "pixels apart", Show::rounded},
               {"amplitude", "amplitude, of 255", Show::rounded}}};
  table.add({std::lround(waves.down), std::lround(waves.across), 1 / cycles_a_pixel(waves, picture),
             2 * std::abs(bins[stripes]) / static_cast<double>(bins.size())});
  report.heading("The strongest wave above the cutoff, which was taken out");
  report.table(table);
}

}  // namespace

Picture test_card() {
  constexpr std::size_t rows = 375, columns = 600;
  Picture card{rows, columns, 1, {}};
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      const auto y = static_cast<double>(row), x = static_cast<double>(column);
      const double radius = std::hypot(y - 187, x - 170);
      double level = 100 + 60 * y / rows;
      if (radius < 120) level = static_cast<int>(radius / 30) % 2 == 0 ? 190 : 65;
      if (x >= 350 && x < 550 && y < 305 && y >= 255 - 60 * std::floor((x - 350) / 50)) level = 65 + (x - 350) * 0.6;
      card.levels.push_back(level_of(level + 50 * std::cos(2 * std::numbers::pi * (30 * y / rows + 75 * x / columns))));
    }
  }
  return card;
}

Filtered filter_picture(Report& report, const Picture& original, const Filter& filter, std::size_t threads) {
  const Lengths shape{original.rows, original.columns};
  Plan<double> plan(shape, threads);
  const Signal brightness = plane_of(original, 0, original.channels);
  Signal bins(brightness.size());
  plan.execute(brightness, bins, Direction::forward);
  const Signal expected = reference_transform(brightness, {.n = bins.size(), .axes = shape});
  report.validate("The picture's spectrum", bins == expected ? 0 : relative_error(bins, expected));

  const std::size_t stripes = filter.kind == "notch" ? strongest_stripes(bins, original, filter.cutoff) : 0;
  if (filter.kind == "notch") report_stripes(report, bins, stripes, original);
  const std::vector<double> gain = gains(original, filter, stripes);
  const double ground = filter.kind == "high" ? 128 : 0;  // Edges go below zero as often as above.

  Filtered result{original, draw_spectrum(bins, original, stripes)};
  for (std::size_t channel = 0; channel < original.channels; ++channel) {
    Signal plane = plane_of(original, channel, 1);
    plan.execute(plane, plane, Direction::forward);
    for (std::size_t bin = 0; bin < plane.size(); ++bin) plane[bin] *= gain[bin];
    plan.execute(plane, plane, Direction::inverse);
    for (std::size_t i = 0; i < plane.size(); ++i) {
      result.picture.levels[i * original.channels + channel] = level_of(ground + plane[i].real());
    }
  }
  return result;
}

}  // namespace fftbook::ch18
