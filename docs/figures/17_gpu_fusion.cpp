#include <fmt/format.h>

#include "figure.hpp"

namespace fftbook::figures {
namespace {

/// The three jobs in a row, with `gap` between them, above global memory.
void draw_jobs(Canvas& canvas, double left, double gap, const std::string& title) {
  constexpr double width = 96;
  const char* const jobs[] = {"transform", "multiply", "inverse"};
  const double whole = 3 * width + 2 * gap;
  canvas.text({left + whole / 2, 20}, title);
  for (int i = 0; i < 3; ++i) {
    const double x = left + (width + gap) * i;
    canvas.box({x, 42}, width, 44, i == 1 ? yellow : sky);
    canvas.text({x + width / 2, 64}, jobs[i]);
    if (gap > 0 || i == 0) canvas.arrow({x + 18, 146}, {x + 18, 90}, orange, 2.5);
    if (gap > 0 || i == 2) canvas.arrow({x + width - 18, 90}, {x + width - 18, 146}, orange, 2.5);
  }
  canvas.box({left, 150}, whole, 32, pale);
  canvas.text({left + whole / 2, 166}, "global memory");
}

std::string trips() {
  Canvas canvas(720, 200);
  draw_jobs(canvas, 20, 22, "three kernels");
  draw_jobs(canvas, 410, 0, "one kernel");
  return canvas.svg();
}

std::string overlap() {
  constexpr int n = 8, wrapped = 2, step = n - wrapped, length = 16;
  constexpr double side = 28;
  const std::string colours[] = {sky, yellow, "#6cc9ac"};
  Canvas canvas(720, 260);
  const auto cell = [&](int place, double y, const std::string& colour, const std::string& words) {
    const double x = 180 + side * place;
    canvas.box({x, y - 13}, side - 2, 26, colour);
    canvas.text({x + side / 2 - 1, y}, words, ink, 12);
  };
  canvas.text({110, 24}, "in", ink, 14, "end");
  canvas.text({110, 200}, "out", ink, 14, "end");
  for (int place = 0; place < length; ++place) {
    cell(place, 24, pale, fmt::format("{}", place));
    cell(place, 200, colours[place / step], fmt::format("{}", place));
  }
  for (int b = 0; b * step < length; ++b) {
    const double y = 76 + 36 * b;
    canvas.text({110, y}, fmt::format("segment {}", b), ink, 14, "end");
    for (int i = 0; i < n; ++i) {
      const int place = b * step - wrapped + i;
      const bool is_saved = i >= wrapped && place < length;
      cell(place, y, is_saved ? colours[b] : pale, is_saved ? "" : "×");
    }
  }
  canvas.text({400, 240}, "× marks a result that is dropped: it has wrapped round, or lies beyond the signal.", ink,
              13);
  return canvas.svg();
}

const Figure of_trips("17_gpu_fusion", "17_trips", trips);
const Figure of_overlap("17_gpu_fusion", "17_overlap", overlap);

}  // namespace
}  // namespace fftbook::figures
