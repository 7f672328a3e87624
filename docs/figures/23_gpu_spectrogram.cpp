#include <fmt/format.h>

#include <algorithm>

#include "figure.hpp"

namespace fftbook::figures {
namespace {

const std::string group_colours[] = {sky, yellow, "#6cc9ac", pink};

std::string mirrors() {
  constexpr int m = 16, threads = 4;
  constexpr double side = 36;
  Canvas canvas(720, 220);
  const auto centre = [](int place) { return 136 + side * place; };
  canvas.text({108, 30}, "bin k", ink, 16, "end");
  canvas.text({108, 140}, "its mirror", ink, 16, "end");
  for (int k = 0; k < m; ++k) {
    const int mirror = (m - k) % m;
    for (const auto& [bin, y] : {std::pair{k, 30.0}, {mirror, 140.0}}) {
      canvas.box({centre(k) - 16, y - 16}, 32, 32, group_colours[bin % threads]);
      canvas.text({centre(k), y}, fmt::format("{}", bin), ink, 16);
    }
    canvas.line({centre(mirror), 48}, {centre(k), 122}, k % threads == 1 ? ink : pale, 1.4);
  }
  for (int t = 0; t < threads; ++t) {
    canvas.box({150.0 + 130 * t, 184}, 20, 20, group_colours[t]);
    canvas.text({178.0 + 130 * t, 194}, fmt::format("thread {}", t), ink, 16, "start");
  }
  return canvas.svg();
}

std::string partners() {
  constexpr int rows = 4, columns = 16, half = 2;
  constexpr double side = 36;
  Canvas canvas(720, 240);
  for (int b = 0; b < columns; ++b) {
    const int tile = 2 * b == columns ? 0 : std::min(b, columns - b) / half;
    const double x = 120 + side * b;
    canvas.text({x + 17, 20}, fmt::format("{}", b), grey, 15);
    for (int q = 0; q < rows; ++q) {
      const int k = b + q * columns;
      canvas.box({x, 38 + side * q}, side - 2, side - 2, group_colours[tile], k == 19 || k == 45 ? ink : "none");
      canvas.text({x + 17, 55 + side * q}, fmt::format("{}", k), ink, 15);
    }
  }
  canvas.text({108, 20}, "column", grey, 15, "end");
  for (int q = 0; q < rows; ++q) canvas.text({108, 55 + side * q}, fmt::format("row {}", q), grey, 15, "end");
  for (int tile = 0; tile < 4; ++tile) {
    canvas.box({170.0 + 130 * tile, 202}, 20, 20, group_colours[tile]);
    canvas.text({198.0 + 130 * tile, 212}, fmt::format("tile {}", tile), ink, 16, "start");
  }
  return canvas.svg();
}

const Figure of_mirrors("23_gpu_spectrogram", "23_mirrors", mirrors);
const Figure of_partners("23_gpu_spectrogram", "23_partners", partners);

}  // namespace
}  // namespace fftbook::figures
