#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "figure.hpp"

namespace fftbook::figures {
namespace {

std::string roofline() {
  constexpr double operations = 67, bytes = 3;  // Of an H100, in units of 10¹² a second.
  const auto at = [](double intensity, double rate) {
    return Point{90 + 62 * std::log2(8 * intensity), 320 - 33 * std::log2(4 * rate)};
  };
  const auto on_roof = [&](double intensity) { return at(intensity, std::min(operations, bytes * intensity)); };
  Canvas canvas(720, 380);
  for (const double intensity : {0.25, 1.0, 4.0, 16.0, 64.0}) {
    canvas.line(at(intensity, 0.25), at(intensity, 110), pale);
    canvas.text({at(intensity, 1).x, 336}, fmt::format("{}", intensity), ink, 13);
  }
  for (const double rate : {1.0, 4.0, 16.0, 64.0}) {
    canvas.line(at(0.125, rate), at(100, rate), pale);
    canvas.text({80, at(1, rate).y}, fmt::format("{}", rate), ink, 13, "end");
  }
  canvas.text({390, 362}, "intensity: operations for each byte of global memory");
  canvas.text({20, 14}, "10¹² operations a second, at best", ink, 14, "start");
  canvas.line(on_roof(0.125), on_roof(operations / bytes), ink, 2.5);
  canvas.line(on_roof(operations / bytes), on_roof(100), ink, 2.5);
  canvas.text({270, 165}, "held up by memory", grey, 14, "end");
  canvas.text({625, 38}, "held up by arithmetic", grey);

  const auto mark = [&](double intensity, const std::string& colour, const std::string& words) {
    const Point point = on_roof(intensity);
    canvas.circle(point, 6, colour);
    canvas.text({point.x + 12, point.y + 12}, words, colour, 14, "start");
  };
  const auto of_one_trip = [](double n) { return 5 * std::log2(n) / 16; };
  mark(of_one_trip(4096) / 13, orange, "N = 4096 in chapter 07, which makes 13 trips");
  mark(of_one_trip(64), blue, "N = 64 in one trip");
  mark(of_one_trip(4096), blue, "N = 4096 in one trip");
  return canvas.svg();
}

std::string exchange() {
  constexpr int n = 8, threads = 2, points = n / threads;
  const std::string colours[] = {sky, yellow};
  const auto in_registers = [](int i) {
    const int t = i % threads, e = i / threads;
    return 190.0 + 270 * t + 56 * e;
  };
  const auto in_shared = [](int i) { return 190.0 + 62.6 * i; };
  Canvas canvas(720, 400);
  const auto cell = [&](double x, double y, int i, const std::string& colour) {
    canvas.box({x - 20, y - 14}, 40, 28, colour);
    canvas.text({x, y}, fmt::format("{}", i));
  };
  for (int t = 0; t < threads; ++t)
    canvas.text({(in_registers(t) + in_registers(t + n - threads)) / 2, 16}, fmt::format("thread {}", t));
  for (int i = 0; i < n; ++i) {
    const int b = i % (n / 2), q = i / (n / 2), place = 2 * b + q;
    for (int j = 0; j < 2; ++j) canvas.line({in_registers(b + j * n / 2), 64}, {in_registers(i), 106}, grey);
    canvas.line({in_registers(i), 134}, {in_shared(place), 196}, i % threads == 0 ? blue : orange, 1.6);
    canvas.line({in_shared(i), 224}, {in_registers(i), 286}, i % threads == 0 ? blue : orange, 1.6);
    for (int j = 0; j < points; ++j)
      canvas.line({in_registers(i % threads + j * threads), 314}, {in_registers(i), 356}, grey);
    cell(in_registers(i), 50, i, colours[i % threads]);
    cell(in_registers(i), 120, place, colours[i % threads]);
    cell(in_shared(i), 210, i, pale);
    cell(in_registers(i), 300, i, colours[i % threads]);
    cell(in_registers(i), 370, i, colours[i % threads]);
  }
  const std::pair<double, const char*> rows[] = {{50, "samples"},
                                                 {120, "after radix 2"},
                                                 {210, "shared memory"},
                                                 {300, "after the exchange"},
                                                 {370, "bins, after radix 4"}};
  for (const auto& [y, name] : rows) canvas.text({155, y}, name, ink, 14, "end");
  canvas.text({155, 16}, "element numbers", grey, 13, "end");
  return canvas.svg();
}

const Figure of_roofline("15_gpu_registers", "15_roofline", roofline);
const Figure of_exchange("15_gpu_registers", "15_exchange", exchange);

}  // namespace
}  // namespace fftbook::figures
