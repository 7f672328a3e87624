#include "examples.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cufft.hpp"
#include "report/gpu_program.hpp"

namespace fftbook::ch09 {
namespace {

constexpr double limit = tolerance(Precision::float32);

Complex tone(std::size_t turns, std::size_t j, std::size_t n) {
  return reference_twiddle(turns * j, n, Direction::inverse);
}

void show_columns(Report& report) {
  constexpr std::size_t rows = 5, columns = 12, row_length = 16;
  Signal input(rows * row_length, 7);
  for (std::size_t r = 0; r < rows; ++r) {
    for (std::size_t c = 0; c < columns; ++c) input[r * row_length + c] = tone(c, r, rows);
  }
  const DeviceBuffer<float2> data(input.size());
  data.upload(to_float2(input).data());

  transform_columns(data.data(), {rows, columns, row_length}, Direction::forward);
  const Signal bins = download(data.data(), data.size());
  const Shape shape{.n = rows, .batch = columns, .stride = row_length, .distance = 1};
  report.validate("The columns", relative_error(bins, reference_transform(input, shape)), limit);
  transform_columns(data.data(), {rows, columns, row_length}, Direction::inverse);
  report.validate("Their inverse", relative_error(download(data.data(), data.size()), input), limit);

  report.heading("Column c holds a tone that turns c times, and the last four hold 7s. The magnitudes afterwards:");
  for (std::size_t r = 0; r < rows; ++r) {
    std::string line;
    for (std::size_t c = 0; c < row_length; ++c) line += fmt::format("{:3.0f}", std::abs(bins[r * row_length + c]));
    report.say(line);
  }
}

Chart show_plane_wave(Report& report) {
  constexpr std::size_t rows = 12, columns = 20;
  Signal input;
  for (std::size_t r = 0; r < rows; ++r) {
    for (std::size_t c = 0; c < columns; ++c) input.push_back(tone(2, r, rows) * tone(7, c, columns));
  }
  const DeviceBuffer<float2> data(input.size());
  data.upload(to_float2(input).data());
  execute(plan_2d(rows, columns), data.data(), data.data(), rows * columns, 1, Direction::forward);
  const Signal bins = download(data.data(), data.size());
  const Shape shape{.n = rows * columns, .axes = {rows, columns}};
  report.validate("The 2D transform", relative_error(bins, reference_transform(input, shape)), limit);

  Heatmap map{.label = "magnitude"};
  map.rows.resize(rows);
  std::size_t best = 0;
  for (std::size_t i = 0; i < bins.size(); ++i) {
    map.rows[i / columns].push_back(std::abs(bins[i]));
    if (std::abs(bins[i]) > std::abs(bins[best])) best = i;
  }
  report.heading("A wave that turns 2 times down 12 rows and 7 times along 20 columns");
  report.say(fmt::format("Its 2D transform is {:.0f} at row {}, column {}.", std::abs(bins[best]), best / columns,
                         best % columns));
  return {.title = "The 2D transform of a plane wave", .x_label = "column", .y_label = "row", .heatmap = map};
}

void show_real(Report& report) {
  const std::vector<float> input{1, 2, 3, 4, 5, 6, 7, 8};
  const DeviceBuffer<float> samples(8), restored(8);
  const DeviceBuffer<float2> half(5);
  samples.upload(input.data());
  real_forward(samples.data(), half.data(), 8, 1);
  real_inverse(half.data(), restored.data(), 8, 1);
  std::vector<float> back(8);
  restored.download(back.data());

  const Signal bins = download(half.data(), 5);
  const Signal signal(input.begin(), input.end());
  const Signal whole = reference_transform(signal);
  report.validate("The real transform", relative_error(bins, std::span(whole).first(5)), limit);
  report.validate("Its inverse", relative_error(Signal(back.begin(), back.end()), signal), limit);

  Table table{"real", {{"index", "index"}, {"x", "x"}, {"spectrum", "X"}, {"inverse", "inverse", Show::rounded}}};
  for (std::size_t k = 0; k < 8; ++k) table.add({k, input[k], k < 5 ? bins[k] : Cell(), back[k]});
  report.heading("Eight real samples need five bins");
  report.table(table);
}

}  // namespace

Chart show_examples(Report& report) {
  show_columns(report);
  Chart chart = show_plane_wave(report);
  show_real(report);
  return chart;
}

}  // namespace fftbook::ch09
