#include "report/chart.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/error.hpp"
#include "support/process.hpp"

namespace fftbook {
namespace {

/// gnuplot expands nothing between single quotes, as long as the line does not end there. Its scan for backticks and
/// macros is a separate pass with quoting rules of its own, so those marks are swapped for look-alikes as well.
std::string as_gnuplot_text(const std::string& text) {
  std::string plain;
  for (const char letter : text) plain += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  plain = replace_all(replace_all(plain, "'", "’"), "`", "‘");
  // Its SVG output leaves these two unescaped, and either would make the file invalid.
  plain = replace_all(replace_all(plain, "&#", "&♯"), "]]>", "]]›");
  return "'" + replace_all(plain, "\\", "∖") + "'";
}

std::string axis_commands(char axis, const std::string& label, Chart::Scale scale) {
  const std::string text = fmt::format("set {}label {}\n", axis, as_gnuplot_text(label));
  if (scale == Chart::Scale::log2) return text + fmt::format("set logscale {0} 2\nset format {0} '2^%L'\n", axis);
  if (scale == Chart::Scale::log10) return text + fmt::format("set logscale {0} 10\nset format {0} '%g'\n", axis);
  return text + fmt::format("unset logscale {0}\nset format {0} '%g'\n", axis);
}

std::string plot_heatmap(const Heatmap& map) {
  // A named block, since the versions of gnuplot disagree on how a matrix in '-' ends.
  std::string script = "$map << END\n";
  for (const std::vector<double>& row : map.rows) {
    for (const double value : row) script += fmt::format("{:.5g} ", value);
    script += '\n';
  }
  return script + fmt::format(
                      "END\nset autoscale fix\nset cblabel {}\n"
                      "set palette defined (0 'white', 1 '#fee391', 2 '#fe9929', 3 '#cc4c02', 4 '#331303')\n"
                      "plot $map matrix using ({} + $1 * {}):({} + $2 * {}):3 with image notitle\nset autoscale\n",
                      as_gnuplot_text(map.label), map.x0, map.dx, map.y0, map.dy);
}

std::string plot_series(const std::vector<Series>& all) {
  // Okabe and Ito's colours, which stay distinct for colour-blind readers.
  const char* const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};
  const char* const styles[] = {"linespoints lw 2 pt 7 ps 0.6", "lines lw 1.5", "lines lw 1.5 dt 2",
                                "points pt 7 ps 0.7", "impulses lw 2"};
  Strings plots;
  std::string data;
  for (const Series& series : all) {
    if (series.x.empty()) continue;
    plots.push_back(fmt::format("'-' with {} lc rgb '{}' title {}", styles[static_cast<int>(series.style)],
                                colours[plots.size() % std::size(colours)], as_gnuplot_text(series.name)));
    for (std::size_t i = 0; i < series.x.size(); ++i) {
      if (std::isfinite(series.y[i])) data += fmt::format("{} {}\n", series.x[i], series.y[i]);
    }
    data += "e\n";
  }
  return plots.empty() ? "" : fmt::format("plot {}\n{}", join(plots, ", "), data);
}

}  // namespace

std::string chart_format(const std::string& path) {
  if (path.ends_with(".svg")) return "svg";
  if (path.ends_with(".png")) return "png";
  throw Error(fmt::format("cannot tell what kind of picture {} is: end its name in .svg or .png", path));
}

std::string render_charts(const std::vector<Chart>& charts, const std::string& format) {
  std::string script = fmt::format(
      "set encoding utf8\nset terminal {} size 860,{} noenhanced font 'sans,{}' background 'white'\n"
      "set multiplot layout {},1\nset grid lc rgb '#cccccc'\nset key outside right top Left reverse\nset rmargin "
      "30\nset lmargin 12\n",
      format == "svg" ? "svg" : "pngcairo", 420 * charts.size(), format == "svg" ? 13 : 11, charts.size());
  for (const Chart& chart : charts) {
    script += fmt::format("set title {}\n", as_gnuplot_text(chart.title));
    script += axis_commands('x', chart.x_label, chart.x_scale) + axis_commands('y', chart.y_label, chart.y_scale);
    script += chart.heatmap.rows.empty() ? plot_series(chart.series) : plot_heatmap(chart.heatmap);
  }
  const Outcome outcome =
      run_process({.arguments = {"gnuplot", "--default-settings"}, .input = script + "unset multiplot\n"});
  if (outcome.code == 127) throw Error("charts need gnuplot. On Debian or Ubuntu: sudo apt-get install gnuplot-nox");
  if (!outcome.succeeded()) throw Error("gnuplot could not draw the chart: " + trim(outcome.err));
  return outcome.out;
}

}  // namespace fftbook
