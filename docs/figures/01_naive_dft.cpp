#include <fmt/format.h>

#include <algorithm>

#include "figure.hpp"
#include "reference/reference.hpp"

namespace fftbook::figures {
namespace {

constexpr std::size_t n = 8;

Point on_plane(Point origin, double unit, Complex z) {
  return {origin.x + unit * z.real(), origin.y - unit * z.imag()};
}

std::string roots_of_unity() {
  Canvas canvas(760, 340);
  for (const Direction direction : {Direction::forward, Direction::inverse}) {
    const bool forward = direction == Direction::forward;
    const Point origin{forward ? 190.0 : 570.0, 190};
    const std::string& colour = forward ? blue : orange;
    constexpr double radius = 105;
    canvas.text({origin.x, 24}, forward ? "forward: clockwise" : "inverse: anticlockwise", colour, 16);
    canvas.line(on_plane(origin, radius, -1), on_plane(origin, radius, 1), pale);
    canvas.line(on_plane(origin, radius, {0, -1}), on_plane(origin, radius, {0, 1}), pale);
    canvas.circle(origin, radius, "none", grey);
    const char* const names[] = {"1", "i", "−1", "−i"};
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      canvas.text(on_plane(origin, 0.82 * radius, reference_twiddle(quarter, 4, Direction::inverse)), names[quarter],
                  grey);
    }
    for (std::size_t j = 0; j < n; ++j) {
      const Complex root = reference_twiddle(j, n, direction);
      canvas.circle(on_plane(origin, radius, root), 5, colour);
      canvas.text(on_plane(origin, radius + 28, root), fmt::format("j = {}", j));
    }
    canvas.arrow(origin, on_plane(origin, 0.93 * radius, reference_twiddle(1, n, direction)), colour);
  }
  return canvas.svg();
}

/// The terms of four bins of a tone that turns twice, laid head to tail.
std::string head_to_tail() {
  Canvas canvas(760, 250);
  constexpr double unit = 29;
  const double lefts[] = {50, 205, 350, 670};
  for (std::size_t k = 0; k < 4; ++k) {
    Signal sums{0};
    for (std::size_t j = 0; j < n; ++j) {
      const Complex sample = reference_twiddle(2 * j, n, Direction::inverse);
      sums.push_back(sums.back() + sample * reference_twiddle(k * j, n, Direction::forward));
    }
    Complex centre = 0;
    for (std::size_t j = 0; j < n; ++j) centre += sums[j] / static_cast<double>(n);
    const Point origin{lefts[k], 125 + unit * centre.imag()};
    const std::string& colour = k == 2 ? orange : blue;
    for (std::size_t j = 0; j < n; ++j)
      canvas.arrow(on_plane(origin, unit, sums[j]), on_plane(origin, unit, sums[j + 1]), colour);
    canvas.circle(origin, 3.5, ink);
    const double middle = origin.x + unit * (k == 2 ? 4 : centre.real());
    canvas.text({middle, 40}, fmt::format("k = {}", k), ink, 16);
    canvas.text({middle, 205}, fmt::format("sum = {:.0f}", std::abs(sums.back())), colour, 16);
    if (k == 0) canvas.text({middle, 170}, "twice round", grey, 12);
  }
  return canvas.svg();
}

const Figure roots("01_naive_dft", "01_roots_of_unity", roots_of_unity);
const Figure arrows("01_naive_dft", "01_head_to_tail", head_to_tail);

}  // namespace
}  // namespace fftbook::figures
