#include <fmt/format.h>

#include "figure.hpp"

namespace fftbook::figures {
namespace {

void cell(Canvas& canvas, Point centre, double side, const std::string& fill, int number) {
  canvas.box({centre.x - side / 2, centre.y - side / 2}, side, side, fill);
  canvas.text(centre, fmt::format("{}", number), ink, 15);
}

std::string split_in_place() {
  const std::string colours[] = {sky, yellow, "#6cc9ac", pink};
  Canvas canvas(720, 270);
  const auto across = [](int slot) { return 300.0 + 54 * slot; };
  canvas.text({260, 34}, "radix 2: span 8, stride 4", ink, 16, "end");
  canvas.text({260, 124}, "radix 4: span 4, stride 1", ink, 16, "end");
  canvas.text({260, 204}, "the bins", ink, 16, "end");
  for (int slot = 0; slot < 8; ++slot) {
    cell(canvas, {across(slot), 34}, 38, colours[slot % 4], slot);
    cell(canvas, {across(slot), 124}, 38, colours[slot / 4], slot);
    cell(canvas, {across(slot), 204}, 38, pale, slot / 4 + 2 * (slot % 4));
    for (const int to : {slot % 4, slot % 4 + 4})
      canvas.line({across(slot), 55}, {across(to), 103}, slot % 4 == 1 ? ink : pale, 1.4);
    canvas.arrow({across(slot), 147}, {across(slot), 181}, grey);
  }
  canvas.text({360, 250}, "In each pass, slots of one colour are the legs of one butterfly.", ink, 15);
  return canvas.svg();
}

std::string factors() {
  constexpr int first = 2, middle = 3, last = 4, n = first * middle * last;
  Canvas canvas(720, 420);
  const auto across = [](int i) { return 50.0 + 27 * i; };
  canvas.text({38, 16}, "samples: butterfly 7 of the first pass", ink, 16, "start");
  canvas.text({38, 402}, "bins: butterfly 5 of the last pass", ink, 16, "start");
  for (int i = 0; i < n; ++i) {
    cell(canvas, {across(i), 46}, 25, i % (n / first) == 7 ? yellow : pale, i);
    cell(canvas, {across(i), 370}, 25, i % (n / last) == 5 ? sky : pale, i);
  }
  for (int a = 0; a < first; ++a) {
    const double left = 200 + 300.0 * a;
    for (int c = 0; c < last; ++c) {
      const double y = 150 + 38.0 * c;
      canvas.text({left - 28, y}, fmt::format("row ({}, {})", a, c), ink, 15, "end");
      for (int p = 0; p < middle; ++p)
        cell(canvas, {left + 36 * p, y}, 33, p * last + c == 7 ? yellow : a == 1 && p == 2 ? sky : pale, p);
    }
    for (int j = 0; j < first; ++j) canvas.arrow({across(7 + j * n / first), 62}, {left + 36, 128}, orange);
  }
  for (int q = 0; q < last; ++q) canvas.arrow({572, 286}, {across(5 + q * n / last), 354}, blue);
  return canvas.svg();
}

const Figure of_split("24_gpu_any_length", "24_split", split_in_place);
const Figure of_factors("24_gpu_any_length", "24_factors", factors);

}  // namespace
}  // namespace fftbook::figures
