// The worked examples that no program prints are what the solutions give. tests/programs has the others.

#include <numbers>

#include "01_naive_dft/naive_dft.hpp"
#include "05_spectrum/spectrum.hpp"
#include "11_butterfly_generator/butterfly_generator.hpp"
#include "11_butterfly_generator/given/reader.hpp"
#include "14_simd/given/plan.hpp"
#include "lesson.hpp"
#include "reference/signal.hpp"

using namespace fftbook;

namespace {

Signal dft_of(const Signal& samples) {
  Signal bins(samples.size());
  ch01::dft(samples, bins, Direction::forward);
  return bins;
}

Signal down_each_column(Signal matrix, std::size_t columns) {
  for (std::size_t c = 0; c < columns; ++c) {
    Signal column;
    for (std::size_t i = c; i < matrix.size(); i += columns) column.push_back(matrix[i]);
    column = dft_of(column);
    for (std::size_t k = 0; k < column.size(); ++k) matrix[k * columns + c] = column[k];
  }
  return matrix;
}

}  // namespace

TEST_CASE("the constant, the cosine and the sine of chapters 01 and 05") {
  std::vector<double> samples(8);
  for (int n = 0; n < 8; ++n)
    samples[n] = 1 + 2 * std::cos(std::numbers::pi * n / 4) + std::sin(std::numbers::pi * n / 2);
  const Signal bins = dft_of({samples.begin(), samples.end()});
  for (const int k : {0, 1, 2, 6, 7}) check_says("01_naive_dft", fmt::format("$X[{}] = {}$", k, by_hand(bins[k])));
  CHECK(list_of(std::span(bins).subspan(3, 3)) == "0, 0, 0");

  const std::vector<double> amplitudes = ch05::amplitudes(samples, std::vector<double>(8, 1));
  for (int k = 0; k <= 4; ++k) {
    const std::string magnitude = by_hand(std::abs(bins[k]));
    const std::string working = k > 2 ? "" : (k == 0 ? "" : "2 · ") + magnitude + " / 8 = ";
    check_says("05_spectrum", fmt::format("| {} | {} Hz | {} | {}{} |", k, ch05::frequency_of(k, 8, 400), magnitude,
                                          working, by_hand(amplitudes[k])));
  }
}

TEST_CASE("chapter 05's parabola") {
  const ch05::Peak peak = ch05::find_peaks(std::vector<double>{0, 1, 4, 3, 0}, 1).at(0);
  check_says("05_spectrum", fmt::format("The peak is at bin {}, and its height is {}.", peak.bin, peak.amplitude));
}

TEST_CASE("chapter 11's costs, and its butterfly of radix 3") {
  const std::string chapter = "11_butterfly_generator";
  const auto cost = [](std::size_t radix) { return ch11::checked_butterfly(radix).cost.total(); };
  check_says(chapter,
             fmt::format("That is {} operations, where the definition has {}.", cost(8), ch11::direct_cost(8).total()));
  check_says(chapter, fmt::format("radix 13 takes {} operations", ch11::direct_cost(13).total()));
  check_says(chapter, fmt::format("That is {} at radix 13.", cost(13)));
  check_says(chapter, fmt::format("Radix 16 costs {},", cost(16)));

  ch11::Listing code;
  const ch11::Values outputs = ch11::butterfly(code, ch11::inputs(3));
  const Signal bins = ch11::read_back(code, outputs, counting_signal(3, false)).outputs;
  check_says(chapter, fmt::format("the outputs are ${}$, ${}$ and ${}$.", by_hand(bins[0]), by_hand(bins[1], " ", 1000),
                                  by_hand(bins[2], " ", 1000)));
}

TEST_CASE("chapter 14's four steps") {
  const Signal samples = counting_signal(8, false), down = down_each_column(samples, 4);
  Signal middle;
  Strings rows;
  for (std::size_t c = 0; c < 4; ++c) {
    middle.insert(middle.end(), {down[c], down[4 + c] * ch01::twiddle(c, 8, Direction::forward)});
    const std::string twiddle = c == 0 ? "" : c == 1 ? "w_8" : fmt::format("w_8^{}", c);
    rows.push_back(by_hand(down[c]) + " & " + by_hand(down[4 + c]) + twiddle);
  }
  Signal bins(8);
  ch14::Plan<double>(8).execute(samples, bins, Direction::forward);
  for (const std::string& matrix : {matrix_of(samples, 4), matrix_of(down, 4), join(rows, R"( \\ )"),
                                    matrix_of(down_each_column(middle, 2), 2), matrix_of(bins, 2)})
    check_says("14_simd", matrix);
}
