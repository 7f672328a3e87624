/// @file
/// Charts, drawn by gnuplot.
#pragma once

#include <string>
#include <vector>

namespace fftbook {

struct Series {
  enum class Style { points_and_line, line, dashed, points, stems };
  std::string name;  ///< For the key. Left out of it when empty.
  Style style = Style::points_and_line;
  std::vector<double> x;
  std::vector<double> y;

  template <typename Number>
  void add(Number x_value, double y_value) {
    x.push_back(static_cast<double>(x_value));
    y.push_back(y_value);
  }
};

/// Values on a regular grid, shown as colours. `rows[j][i]` lies at (x0 + i·dx, y0 + j·dy).
struct Heatmap {
  std::string label;
  double x0 = 0, dx = 1, y0 = 0, dy = 1;
  std::vector<std::vector<double>> rows;
};

struct Chart {
  enum class Scale { linear, log2, log10 };
  std::string title;
  std::string x_label;
  std::string y_label;
  Scale x_scale = Scale::linear;
  Scale y_scale = Scale::linear;
  std::vector<Series> series;
  Heatmap heatmap;
};

/// Something against the length N, which doubles from one mark to the next.
inline Chart linear_chart(const std::string& title, const std::string& y_label, const std::vector<Series>& series) {
  return {title, "N", y_label, Chart::Scale::log2, Chart::Scale::linear, series};
}

/// The same for something that spans several powers of ten.
inline Chart log_chart(const std::string& title, const std::string& y_label, const std::vector<Series>& series) {
  return {title, "N", y_label, Chart::Scale::log2, Chart::Scale::log10, series};
}

/// "svg" or "png", from the end of `path`.
/// @throws Error for any other ending.
std::string chart_format(const std::string& path);

/// The charts, one above another, as the contents of an "svg" or a "png" file. Their text is only ever text.
/// @throws Error when gnuplot is missing or fails.
std::string render_charts(const std::vector<Chart>& charts, const std::string& format);

}  // namespace fftbook
