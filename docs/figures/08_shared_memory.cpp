#include <fmt/format.h>

#include "figure.hpp"
#include "owners.hpp"
#include "reference/reference.hpp"

namespace fftbook::figures {
namespace {

std::string barriers() {
  Phase load{"load"}, store{"store"};
  for (const std::size_t sample : reference_bit_reversal(8)) load.owners.push_back(static_cast<int>(sample % 4));
  for (int k = 0; k < 8; ++k) store.owners.push_back(k % 4);
  std::vector<Phase> phases = butterfly_phases();
  phases.insert(phases.begin(), load);
  phases.push_back(store);
  return draw_owners(phases, "__syncthreads()");
}

/// Where threads 0 to 15 store their samples at N = 256.
void draw_tile(Canvas& canvas, bool padded, double left) {
  constexpr double cell = 19;
  const auto fill = [&](std::size_t place, const std::string& colour) {
    const std::size_t row = place / 16;
    const Point corner{left + cell * static_cast<double>(place % 16), 70 + cell * static_cast<double>(row)};
    canvas.box(corner, cell, cell, colour, "#c9cfd8");
    return Point{corner.x + cell / 2, corner.y + cell / 2};
  };
  const auto place_of = [&](std::size_t i) { return padded ? i + i / 16 : i; };
  canvas.text({left + 8 * cell, 22}, padded ? "with gaps: one turn" : "no gaps: sixteen turns", ink, 16);
  for (int column = 0; column < 16; ++column) {
    canvas.text({left + cell * (column + 0.5), 58}, std::to_string(column), grey, 11);
  }
  for (std::size_t place = 0; place <= place_of(255); ++place) fill(place, "#c9cfd8");
  for (std::size_t i = 0; i < 256; ++i) fill(place_of(i), "white");
  const std::vector<std::size_t> rev = reference_bit_reversal(256);
  for (std::size_t thread = 0; thread < 16; ++thread) {
    canvas.text(fill(place_of(rev[thread]), padded ? blue : orange), std::to_string(thread), "white", 11);
  }
}

std::string banks() {
  Canvas canvas(760, 430);
  draw_tile(canvas, false, 45);
  draw_tile(canvas, true, 411);
  canvas.text({380, 412},
              "Where threads 0 to 15 store at N = 256. A column is a pair of banks, and grey cells are gaps.", grey,
              13);
  return canvas.svg();
}

const Figure owners("08_shared_memory", "08_barriers", barriers);
const Figure columns("08_shared_memory", "08_banks", banks);

}  // namespace
}  // namespace fftbook::figures
