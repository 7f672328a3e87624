// The two figures of the whole course.

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "core/error.hpp"
#include "figure.hpp"
#include "support/files.hpp"
#include "support/output/json.hpp"
#include "support/paths.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace fftbook::figures {
namespace {

/// From the manifests. Graphviz lays it out.
std::string course() {
  std::string graph = "digraph course { ranksep=0.3 nodesep=0.25 bgcolor=white edge [color=\"" + grey +
                      "\" arrowsize=0.7] "
                      "node [shape=box style=filled penwidth=0 fontname=\"sans-serif\" fontsize=12]\n";
  for (const Path& file : files_below(FFTBOOK_ROOT "/chapters")) {
    if (file.filename() != "chapter.json") continue;
    const Json manifest = Json::parse(read_file(file));
    const std::string number = file.parent_path().filename().string().substr(0, 2);
    const bool needs_cuda = contains(join(manifest.value("needs", Strings()), " "), "cuda");
    const Json label = number + "\n" + trim(wrap(manifest.at("title").get<std::string>(), 18));
    graph +=
        fmt::format("\"{}\" [label={} fillcolor=\"{}\"]\n", number, label.dump(), needs_cuda ? "#b5e3d3" : "#bfe1f6");
    for (const std::string& earlier : manifest.value("follows", Strings()))
      graph += fmt::format("\"{}\" -> \"{}\"\n", earlier, number);
  }
  const Outcome drawn = run_process({.arguments = {"dot", "-Tsvg"}, .input = graph + "}"});
  if (!drawn.succeeded()) throw Error("the course map needs Graphviz: " + drawn.err);
  return drawn.out.substr(drawn.out.find("<svg"));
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
