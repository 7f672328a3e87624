#include <fmt/format.h>

#include "figure.hpp"
#include "reference/reference.hpp"

namespace fftbook::figures {
namespace {

void draw_permutation(Canvas& canvas, int bits, double left) {
  const std::vector<std::size_t> rev = reference_bit_reversal(std::size_t{1} << bits);
  const auto y = [&](std::size_t i) {
    return 55 + 320 * (static_cast<double>(i) + 0.5) / static_cast<double>(rev.size());
  };
  canvas.text({left + 85, 24}, fmt::format("N = {}", rev.size()), ink, 16);
  canvas.line({left - 75, 215}, {left + 245, 215}, grey, 1, true);
  for (std::size_t i = 0; i < rev.size(); ++i) {
    const std::string& colour = rev[i] == i ? grey : i < rev.size() / 2 ? blue : orange;
    canvas.line({left, y(i)}, {left + 170, y(rev[i])}, colour, 1.6);
    canvas.text({left - 8, y(i)}, fmt::format("{} = {:0{}b}", i, i, bits), ink, 13, "end");
    canvas.text({left + 178, y(i)}, fmt::format("{:0{}b} = {}", i, bits, i), ink, 13, "start");
  }
}

std::string bit_reversal() {
  Canvas canvas(760, 390);
  draw_permutation(canvas, 3, 100);
  draw_permutation(canvas, 4, 485);
  return canvas.svg();
}

const Figure lines("03_bit_reversal", "03_bit_reversal", bit_reversal);

}  // namespace
}  // namespace fftbook::figures
