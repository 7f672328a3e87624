#include <fmt/format.h>

#include "figure.hpp"
#include "reference/reference.hpp"

namespace fftbook::figures {
namespace {

std::string pairs() {
  constexpr std::size_t radix = 7;
  const std::string colours[] = {ink, blue, orange, green};
  const Point centre{170, 170};
  const auto at = [&](std::size_t j, double radius) {
    const Complex w = reference_twiddle(j, radix, Direction::forward);
    return Point{centre.x + radius * w.real(), centre.y - radius * w.imag()};
  };
  Canvas canvas(780, 340);
  canvas.circle(centre, 115, "none", grey);
  canvas.line({35, centre.y}, {295, centre.y}, grey);
  for (std::size_t j = 0; j < radix; ++j) {
    const std::string& colour = colours[std::min(j, radix - j)];
    if (2 * j < radix) canvas.line(at(j, 115), at(radix - j, 115), colour, 1.5, true);
    canvas.circle(at(j, 115), 6, colour);
    canvas.text(at(j, 146), fmt::format("j = {}", j), colour);
  }

  canvas.text({375, 60}, "Output 1 multiplies x[j] by these roots.", ink, 15, "start");
  canvas.text({375, 84}, "Partners share a cosine, and have opposite sines.", ink, 15, "start");
  for (std::size_t j = 1; 2 * j < radix; ++j) {
    const Complex w = reference_twiddle(j, radix, Direction::inverse);
    const double y = 75 + 62 * static_cast<double>(j);
    canvas.text({375, y}, fmt::format("A gets {:.2f} · (x[{}] + x[{}])", w.real(), j, radix - j), colours[j], 15,
                "start");
    canvas.text({375, y + 22}, fmt::format("B gets {:.2f} · (x[{}] − x[{}])", w.imag(), j, radix - j), colours[j], 15,
                "start");
  }
  return canvas.svg();
}

const Figure symmetry("11_butterfly_generator", "11_pairs", pairs);

}  // namespace
}  // namespace fftbook::figures
