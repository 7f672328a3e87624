#include <fmt/format.h>

#include "figure.hpp"
#include "reference/reference.hpp"

namespace fftbook::figures {
namespace {

constexpr std::size_t n = 8;

double row(std::size_t i) { return 70 + 42 * static_cast<double>(i); }

void draw_stage(Canvas& canvas, std::size_t half, double left) {
  const double fork = left + 62, join = left + 178;
  canvas.text({left + 100, 24}, fmt::format("half = {}", half), ink, 16);
  for (std::size_t start = 0; start < n; start += 2 * half) {
    canvas.box({left + 4, row(start) - 18}, 192, row(2 * half) - row(0) - 6, "#f3f5f8");
    for (std::size_t k = 0; k < half; ++k) {
      const double top = row(start + k), bottom = row(start + half + k);
      canvas.line({left, top}, {left + 200, top}, blue);
      canvas.line({left, bottom}, {left + 200, bottom}, orange);
      canvas.line({fork, top}, {join, bottom}, blue);
      canvas.line({fork, bottom}, {join, top}, orange);
      canvas.box({left + 14, bottom - 10}, 38, 20, "white", orange);
      canvas.text({left + 33, bottom}, fmt::format("{}/{}", k, 2 * half), orange, 12);
      for (const double y : {top, bottom}) {
        canvas.circle({join, y}, 8, "white", ink);
        canvas.text({join, y}, y == top ? "+" : "−", ink, 13);
      }
    }
  }
}

std::string network() {
  Canvas canvas(760, 425);
  double left = 80;
  for (std::size_t half = 1; half < n; half *= 2, left += 200) draw_stage(canvas, half, left);
  const std::vector<std::size_t> rev = reference_bit_reversal(n);
  for (std::size_t i = 0; i < n; ++i) {
    canvas.text({70, row(i)}, fmt::format("x[{}]", rev[i]), ink, 14, "end");
    canvas.text({690, row(i)}, fmt::format("X[{}]", i), ink, 14, "start");
  }
  canvas.text({380, 406}, "Each shaded block is a group. A box is a twiddle, as a fraction of a turn.", grey, 13);
  return canvas.svg();
}

const Figure butterflies("04_danielson_lanczos", "04_network", network);

}  // namespace
}  // namespace fftbook::figures
