// The two figures of the whole course.

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "figure.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace fftbook::figures {
namespace {

std::string course() {
  struct Place {
    int column, row;
    const char* name;
  };
  const std::map<int, Place> places{
      {1, {0, 0, "naive DFT"}},   {2, {0, 1, "recursion"}},     {3, {0, 2, "bit reversal"}},
      {4, {1, 2, "in place"}},    {5, {0, 3, "spectra"}},       {6, {1, 0, "first kernel"}},
      {7, {2, 1, "GPU FFT"}},     {8, {3, 1, "shared memory"}}, {9, {3, 0, "cuFFT"}},
      {10, {1, 3, "Stockham"}},   {11, {2, 3, "generator"}},    {12, {0, 4, "real input"}},
      {13, {2, 4, "any length"}}, {14, {1, 4, "vectors"}},      {15, {3, 3, "registers"}},
      {16, {4, 3, "large"}},      {17, {3, 4, "fusion"}},       {18, {1, 5, "dimensions"}},
      {19, {2, 5, "MPI"}},        {20, {4, 1, "satellite"}}};
  const std::pair<int, int> needs[] = {{1, 2},   {2, 3},   {3, 4},   {4, 5},   {1, 6},   {6, 7},   {4, 7},   {7, 8},
                                       {6, 9},   {4, 10},  {10, 11}, {10, 12}, {10, 13}, {11, 14}, {13, 14}, {8, 15},
                                       {11, 15}, {15, 16}, {15, 17}, {13, 17}, {14, 18}, {18, 19}, {8, 20},  {9, 20}};
  constexpr double half_width = 56, half_height = 19;
  const auto centre = [&](int chapter) {
    return Point{68.0 + 146 * places.at(chapter).column, 32.0 + 68 * places.at(chapter).row};
  };
  Canvas canvas(720, 430);
  for (const auto& [from, to] : needs) {
    const Point a = centre(from), b = centre(to);
    // The share of the way at which the line leaves a box.
    const double edge = 1 / std::max(std::abs(b.x - a.x) / (half_width + 3), std::abs(b.y - a.y) / (half_height + 3));
    const auto along = [&](double share) { return Point{a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)}; };
    canvas.arrow(along(edge), along(1 - edge), grey);
  }
  for (const auto& [chapter, place] : places) {
    const std::string colour = chapter <= 5    ? "#bfe1f6"
                               : chapter <= 9  ? "#b5e3d3"
                               : chapter <= 14 ? "#f6dca3"
                               : chapter <= 17 ? "#f4c5a3"
                                               : "#ebc9dc";
    const Point at = centre(chapter);
    canvas.box({at.x - half_width, at.y - half_height}, 2 * half_width, 2 * half_height, colour);
    canvas.text({at.x, at.y - 8}, fmt::format("{:02}", chapter), ink, 13);
    canvas.text({at.x, at.y + 8}, place.name, ink, 13);
  }
  canvas.text({360, 414}, "Chapter 20 uses the windows of chapter 05 too.", grey, 13);
  return canvas.svg();
}

/// From the table in docs/performance.md.
std::string ladder() {
  const std::map<std::string, double> units{{"ms", 1e-3}, {"µs", 1e-6}, {"ns", 1e-9}};
  const std::string page = read_file(FFTBOOK_ROOT "/docs/performance.md");
  const Strings lines = split_lines(page.substr(page.find("| Rung |")));
  std::size_t rungs = 0;
  while (lines.at(rungs + 2).starts_with('|')) ++rungs;

  Canvas canvas(720, 56 + 20 * static_cast<double>(rungs));
  const auto across = [](double seconds) { return 200 + 52 * (9 + std::log10(seconds)); };
  canvas.text({200, 16}, "One transform of 4096 points, on a Xeon core or an H100", ink, 14, "start");
  double y = 24;
  for (std::size_t i = 0; i < rungs; ++i) {
    const Strings cells = split(lines[i + 2], '|');
    const Strings time = split(trim(cells.at(2)), ' ');
    const double end = across(std::stod(time.at(0)) * units.at(time.at(1)));
    const bool is_library = contains(cells.at(1), "FFTW") || contains(cells.at(1), "cuFFT");
    y += 20;
    canvas.text({190, y}, trim(cells.at(1)), ink, 13, "end");
    canvas.box({200, y - 7}, end - 200, 14, is_library ? grey : contains(cells.at(3), "cuFFT") ? green : blue);
    canvas.text({end + 6, y}, trim(cells.at(2)), ink, 13, "start");
  }
  canvas.text({710, y + 18}, "Blue: CPU. Green: GPU. Grey: a library. The scale is logarithmic.", grey, 12, "end");
  return canvas.svg();
}

const Figure of_course("../docs", "course", course);
const Figure of_ladder("../docs", "ladder", ladder);

}  // namespace
}  // namespace fftbook::figures
