#include <functional>

#include "figure.hpp"

namespace fftbook::figures {
namespace {

void draw_grid(Canvas& canvas, Point corner, int rows, int columns, double side,
               const std::function<std::string(int, int)>& colour) {
  for (int r = 0; r < rows; ++r) {
    for (int c = 0; c < columns; ++c)
      canvas.box({corner.x + side * c, corner.y + side * r}, side - 1.5, side - 1.5, colour(r, c));
  }
}

std::string plane() {
  struct Pass {
    const char *radix, *route;
    std::function<bool(int, int)> has;
  };
  const Pass passes[] = {{"down, radix 2", "loads", [](int r, int c) { return c == 2 && r % 3 == 1; }},
                         {"down, radix 3", "in place", [](int r, int c) { return c == 2 && r / 3 == 1; }},
                         {"along, radix 4", "in place", [](int r, int c) { return r == 4 && c % 2 == 1; }},
                         {"along, radix 2", "stores", [](int r, int c) { return r == 4 && c / 2 == 2; }}};
  Canvas canvas(720, 220);
  double left = 18;
  for (const Pass& pass : passes) {
    canvas.text({left + 76, 20}, pass.radix, ink, 16);
    draw_grid(canvas, {left, 38}, 6, 8, 19, [&](int r, int c) { return pass.has(r, c) ? orange : pale; });
    canvas.text({left + 76, 168}, pass.route, ink, 16);
    left += 177;
  }
  canvas.text({360, 202}, "Orange marks the legs of one butterfly.", ink, 15);
  return canvas.svg();
}

std::string kernels() {
  constexpr int kept = 7, n = 12;
  constexpr double side = 11;
  Canvas canvas(720, 250);
  const auto array = [&](double centre, int columns, const std::string& colour, const char* name, const char* axes) {
    draw_grid(canvas, {centre - side * columns / 2, 120}, kept, columns, side, [&](int, int) { return colour; });
    canvas.text({centre, 214}, name, ink, 16);
    canvas.text({centre, 234}, axes, grey, 15);
  };
  array(70, kept, sky, "ω", "by ky and kx");
  array(263, n, yellow, "u + iv", "by ky and x");
  array(457, n, yellow, "(u + iv)²", "by ky and x");
  array(650, kept, sky, "G", "by ky and kx");
  const char* const jobs[][2] = {{"1. velocity, then", "inverse along x"},
                                 {"2. along y and back,", "with the square"},
                                 {"3. forward along x,", "then derivatives"}};
  double centre = 166;
  for (const auto& job : jobs) {
    canvas.box({centre - 88, 14}, 176, 56, pale);
    canvas.text({centre, 32}, job[0], ink, 15);
    canvas.text({centre, 52}, job[1], ink, 15);
    canvas.arrow({centre - 84, 114}, {centre - 50, 74}, orange, 2);
    canvas.arrow({centre + 50, 74}, {centre + 84, 114}, orange, 2);
    centre += 194;
  }
  return canvas.svg();
}

const Figure of_plane("25_gpu_flow", "25_plane", plane);
const Figure of_kernels("25_gpu_flow", "25_kernels", kernels);

}  // namespace
}  // namespace fftbook::figures
