#include "figure.hpp"

namespace fftbook::figures {
namespace {

constexpr int rows = 8, columns = 16, width = 4;
constexpr double side = 14;

void draw_matrix(Canvas& canvas, Point corner, int height, int length,
                 const std::function<std::string(int, int)>& colour) {
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < length; ++column)
      canvas.box({corner.x + side * column, corner.y + side * row}, side - 1, side - 1, colour(row, column));
  }
}

std::string tiles() {
  const std::string shades[width] = {blue, sky, green, yellow};
  const auto of_first_tile = [&](int b) { return b / width == 1 ? shades[b % width] : pale; };
  Canvas canvas(720, 340);
  canvas.text({132, 20}, "in: 8 rows of 16");
  draw_matrix(canvas, {20, 96}, rows, columns, [&](int, int column) { return of_first_tile(column); });
  canvas.text({104, 82}, "one block's tile", ink, 13);
  canvas.arrow({254, 152}, {330, 152});
  canvas.text({292, 134}, "pass 1");
  canvas.text({292, 172}, "R = 8", grey, 13);

  canvas.text({396, 20}, "out: 16 rows of 8");
  draw_matrix(canvas, {340, 40}, columns, rows, [&](int row, int) { return of_first_tile(row); });
  canvas.box({338.5 + side * width, 38.5}, side * width + 2, side * columns + 2, "none", orange);
  canvas.arrow({464, 152}, {560, 152});
  canvas.text({512, 134}, "pass 2", orange);
  canvas.text({512, 172}, "R = 16", grey, 13);

  canvas.text({626, 20}, "out, in natural order");
  draw_matrix(canvas, {570, 40}, columns, rows, [&](int, int column) { return column >= width ? orange : pale; });
  canvas.text({20, 296}, "Pass 1 stores each column as a row, so a tile's outputs are one unbroken run.", ink, 14,
              "start");
  canvas.text({20, 320}, "Pass 2 puts each tile back where it came from.", orange, 14, "start");
  return canvas.svg();
}

const Figure of_tiles("16_gpu_large", "16_tiles", tiles);

}  // namespace
}  // namespace fftbook::figures
