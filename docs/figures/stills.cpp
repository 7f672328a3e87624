// The still picture of each figure to play with, as Chromium draws it at first. A repository viewer and the PDF show
// these.

#include <fmt/format.h>

#include "core/error.hpp"
#include "figure.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/scratch.hpp"
#include "support/text.hpp"

namespace fftbook::figures {
namespace {

/// From the first `start` up to the next `end`.
std::string part_of(const std::string& text, const std::string& start, const std::string& end) {
  const std::string rest = text.substr(text.find(start));
  return rest.substr(0, rest.find(end));
}

Figure still(const std::string& chapter, const std::string& page, const std::string& name) {
  return {
      chapter, chapter.substr(0, 3) + "play_" + name, [=] {
        const std::string folder = FFTBOOK_ROOT "/docs/interactive/";
        const ScratchFolder profile;
        const Outcome shown = run_process(
            {.arguments = {"chromium", "--headless", "--no-sandbox", "--user-data-dir=" + profile.path().string(),
                           "--window-size=1000,800", "--dump-dom", "file://" + folder + page}});
        if (!shown.succeeded()) throw Error("the still pictures need Chromium: " + shown.err);
        const std::string svg = part_of(part_of(shown.out, "id=\"" + name, "</figure>"), "<svg", "</svg>");
        return fmt::format(
            R"(<svg xmlns="http://www.w3.org/2000/svg" class="picture" style="background: #fff"{}<style>{}}}{}</style></svg>)"
            "\n",
            replace_all(svg.substr(4), "><", ">\n<"), part_of(read_file(folder + "theme.css"), ":root", "}"),
            read_file(folder + "picture.css"));
      }};
}

const Figure stills[] = {
    still("05_spectrum", "leakage.html", "leakage"),        still("08_shared_memory", "figures.html", "banks"),
    still("10_stockham", "figures.html", "stockham"),       still("15_gpu_registers", "figures.html", "roofline"),
    still("15_gpu_registers", "figures.html", "registers"), still("16_gpu_large", "figures.html", "tiles"),
    still("22_spectrogram", "figures.html", "frames")};

}  // namespace
}  // namespace fftbook::figures
