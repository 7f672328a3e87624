// The lessons' worked examples are what the finished kernels give.

#include "07_naive_cuda/naive_cuda.hpp"
#include "09_cufft/cufft.hpp"
#include "15_gpu_registers/gpu_registers.hpp"
#include "17_gpu_fusion/gpu_fusion.hpp"
#include "lesson.hpp"
#include "reference/transfer.hpp"
#include "support/format.hpp"
#include "through.hpp"

using namespace fftbook;

namespace {

std::string shown(Complex value) { return format_complex(value.real(), value.imag()); }

/// The element that a stage of chapter 07 joins with `top`, as a single 1 at `top` shows.
std::size_t partner_of(std::size_t top, int half) {
  Signal impulse(8);
  impulse[top] = 1;
  const DeviceBuffer<float2> data(8);
  data.upload(to_float2(impulse).data());
  ch07::butterfly_stage(data.data(), 8, 1, half, Direction::forward);
  const Signal after = download(data.data(), 8);
  for (std::size_t i = 0; i < 8; ++i) {
    if (i != top && std::abs(after[i]) > 0.5) return i;
  }
  return top;
}

}  // namespace

TEST_CASE("chapter 07's pairs") {
  Strings rows{"| 0 |", "| 1 |", "| 2 |", "| 3 |"};
  for (const int half : {1, 2, 4}) {
    for (std::size_t top = 0, thread = 0; top < 8; ++top) {
      const std::size_t partner = partner_of(top, half);
      if (partner > top) rows.at(thread++) += fmt::format(" {}, {} |", top, partner);
    }
  }
  check_says("07_naive_cuda", join(rows, " "));
}

TEST_CASE("chapter 09's image, its swapped axes and its real transform") {
  const Signal image = counting_signal(8, false);
  const auto planned = [&](const CufftPlan& plan) {
    return through(image, [&](auto in, auto out) { ch09::execute(plan, in, out, 8, 1, Direction::forward); });
  };
  const Signal rows = planned(ch09::plan_1d(4, 2)), both = planned(ch09::plan_2d(2, 4));
  for (const std::size_t row : {0, 1}) {
    const auto cells = [&](const Signal& values) { return list_of(std::span(values).subspan(4 * row, 4)); };
    check_says("09_cufft", fmt::format("| row {} | {} | {} | {} |", row, cells(image), cells(rows), cells(both)));
  }
  const Signal swapped = planned(ch09::plan_2d(4, 2));
  check_says("09_cufft", "and answer " + list_of(std::span(swapped).first(4)));

  const Signal packed{{1, 2}, {3, 4}, {5, 6}, {7, 8}, 0};
  const Signal bins = through(packed, [](auto in, auto out) { ch09::real_forward(&in->x, out, 8, 1); });
  check_says("09_cufft", fmt::format("{}, ${}$, ${}$, ${}$ and ${}$.", by_hand(bins[0]), by_hand(bins[1]),
                                     by_hand(bins[2]), by_hand(bins[3]), by_hand(bins[4])));
}

TEST_CASE("the registers of chapter 15's two threads, and chapter 16's matrices") {
  const Signal loaded = counting_signal(8, false);
  const Signal first = through(loaded, [](auto in, auto out) { ch15::run_butterflies(in, out, {8, 4, 2, 1}); });
  const Signal exchanged = through(first, [](auto in, auto out) { ch15::run_exchange(in, out, {8, 4, 2, 1}); });
  const Signal bins = through(exchanged, [](auto in, auto out) { ch15::run_butterflies(in, out, {8, 4, 4, 2}); });
  for (std::size_t i = 0; i < 8; ++i) {
    const std::string row = fmt::format("| {} | {} | {} | {} | {} | {} |", i % 2, i / 2, shown(loaded[i]),
                                        shown(first[i]), shown(exchanged[i]), shown(bins[i]));
    check_says("15_gpu_registers", row);
  }

  for (const std::string& text : {matrix_of(loaded, 4), matrix_of(first, 4), matrix_of(exchanged, 2)})
    check_says("16_gpu_large", text);
}

TEST_CASE("chapter 17's two segments") {
  const Signal segments{0, 0, 1, 2, 3, 4, 5, 6, 5, 6, 7, 8, 9, 10, 11, 12};
  const ch17::Convolution plan(Signal{1, 1, 1, 0, 0, 0, 0, 0});
  const Signal results = through(segments, [&](auto in, auto out) { plan.execute(in, out, 2); });
  for (std::size_t i = 0; i < 8; ++i) {
    const std::string row = fmt::format("| {} | {:.0f} | {:.0f} | {:.0f} | {:.0f} |", i, segments[i].real(),
                                        results[i].real(), segments[8 + i].real(), results[8 + i].real());
    check_says("17_gpu_fusion", row);
  }
}
