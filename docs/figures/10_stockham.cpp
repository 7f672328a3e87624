#include <fmt/format.h>

#include "figure.hpp"
#include "reference/reference.hpp"

namespace fftbook::figures {
namespace {

constexpr std::size_t n = 8;

/// The rows that one radix-2 butterfly reads, and those that it writes.
struct Wiring {
  std::size_t from[2];
  std::size_t to[2];
};

/// Butterfly `i` of the four in the stage that starts from transforms of length `half`.
using Rule = Wiring (*)(std::size_t half, std::size_t i);

Wiring in_place(std::size_t half, std::size_t i) {
  const std::size_t top = i / half * 2 * half + i % half;
  return {{top, top + half}, {top, top + half}};
}

Wiring self_sorting(std::size_t half, std::size_t i) {
  const std::size_t count = n / (2 * half), top = i / count * 2 * count + i % count;
  return {{top, top + count}, {i, i + n / 2}};
}

void draw_network(Canvas& canvas, double left, const std::string& title, Rule rule,
                  const std::vector<std::size_t>& order) {
  const std::string colours[] = {blue, orange, green, pink};
  const auto row = [](std::size_t i) { return 70 + 36 * static_cast<double>(i); };
  canvas.text({left + 144, 24}, title, ink, 16);
  double x = left;
  for (std::size_t half = 1; half < n; half *= 2, x += 96) {
    for (std::size_t i = 0; i < n / 2; ++i) {
      const Wiring wiring = rule(half, i);
      for (const std::size_t from : wiring.from) {
        for (const std::size_t to : wiring.to)
          canvas.line({x, row(from)}, {x + 96, row(to)}, colours[i], i == 1 ? 2.2 : 1);
      }
    }
  }
  for (std::size_t i = 0; i < n; ++i) {
    for (int column = 0; column <= 3; ++column) canvas.circle({left + 96 * column, row(i)}, 4, "white", ink);
    canvas.text({left - 10, row(i)}, fmt::format("x[{}]", order[i]), ink, 14, "end");
    canvas.text({x + 10, row(i)}, fmt::format("X[{}]", i), ink, 14, "start");
  }
}

std::string networks() {
  Canvas canvas(800, 375);
  draw_network(canvas, 50, "Chapter 04: in place, from bit-reversed order", in_place, reference_bit_reversal(n));
  draw_network(canvas, 460, "Stockham: from one array to another", self_sorting, {0, 1, 2, 3, 4, 5, 6, 7});
  canvas.text({400, 356}, "Each stage has four butterflies, one in each colour.", grey, 13);
  return canvas.svg();
}

const Figure side_by_side("10_stockham", "10_networks", networks);

}  // namespace
}  // namespace fftbook::figures
