#include <fmt/format.h>

#include "figure.hpp"

namespace fftbook::figures {
namespace {

const std::string light_blue = "#cce3f0", light_orange = "#f9dfcc";

std::string formats() {
  constexpr int lanes = 4;
  constexpr double cell = 58, left = 120;
  Canvas canvas(720, 215);
  const auto draw = [&](int place, double y, bool is_real, int number) {
    const Point corner{left + cell * place + (place >= lanes ? 16 : 0), y};
    canvas.box(corner, cell, 34, is_real ? light_blue : light_orange, grey);
    canvas.text({corner.x + cell / 2, y + 17}, fmt::format("{} {}", is_real ? "re" : "im", number));
    return corner.x + cell / 2;
  };
  for (int place = 0; place < 2 * lanes; ++place) {
    const bool is_real = place % 2 == 0;
    const double from = draw(place, 24, is_real, place / 2),
                 to = draw(place / 2 + (is_real ? 0 : lanes), 130, is_real, place / 2);
    canvas.line({from, 58}, {to, 130}, is_real ? blue : orange);
  }
  canvas.text({105, 41}, "interleaved", ink, 15, "end");
  canvas.text({105, 147}, "split", ink, 15, "end");
  canvas.text({left + 2 * cell, 186}, "one register: .re", blue);
  canvas.text({left + 6 * cell + 16, 186}, "another: .im", orange);
  return canvas.svg();
}

constexpr double cell = 26;

/// Numbers each cell by `label`, and shades those that `shade` gives a colour.
void draw_matrix(Canvas& canvas, double left, int rows, int columns, const std::function<std::string(int, int)>& label,
                 const std::function<std::string(int, int)>& shade) {
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Point corner{left + cell * column, 56 + cell * row};
      canvas.box(corner, cell, cell, shade(row, column), grey);
      canvas.text({corner.x + cell / 2, corner.y + cell / 2}, label(row, column), ink, 12);
    }
  }
}

std::string tiles() {
  constexpr int rows = 4, columns = 8, tile = 2;
  const auto in_tile = [](int index) { return index / tile == 1; };
  Canvas canvas(780, 330);
  draw_matrix(
      canvas, 20, rows, columns, [](int r, int c) { return std::to_string(r * columns + c); },
      [&](int /*r*/, int c) { return in_tile(c) ? light_blue : "white"; });
  draw_matrix(
      canvas, 370, columns, rows, [](int /*c*/, int /*k*/) { return ""; },
      [&](int c, int k) {
        return in_tile(c) ? (in_tile(k) ? "#d9c9d6" : light_blue) : in_tile(k) ? light_orange : "white";
      });
  draw_matrix(
      canvas, 640, columns, rows, [](int q, int k) { return std::to_string(k + rows * q); },
      [&](int /*q*/, int k) { return in_tile(k) ? light_orange : "white"; });
  canvas.text({124, 32}, "in: R = 4 rows of C = 8", ink, 15);
  canvas.text({422, 32}, "middle: C rows of R", ink, 15);
  canvas.text({692, 32}, "out: C rows of R", ink, 15);
  canvas.arrow({240, 134}, {360, 134}, blue);
  canvas.text({300, 98}, "transform down,", blue, 13);
  canvas.text({300, 116}, "then twiddle", blue, 13);
  canvas.arrow({486, 160}, {630, 160}, orange);
  canvas.text({558, 142}, "transform across", orange, 13);
  canvas.text({390, 292},
              "A tile of two columns becomes two rows of the middle matrix. Then the middle goes by tiles too.", grey,
              13);
  canvas.text({390, 312}, "The numbers are indices: of x on the left, and of X on the right.", grey, 13);
  return canvas.svg();
}

const Figure split_format("14_simd", "14_formats", formats);
const Figure four_steps("14_simd", "14_tiles", tiles);

}  // namespace
}  // namespace fftbook::figures
