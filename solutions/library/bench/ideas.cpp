#include "ideas.hpp"

#include <fmt/format.h>

#include "14_simd/given/plan.hpp"
#include "core/error.hpp"
#include "fftbook/fft.hpp"
#include "timing/plans.hpp"
#include "transforms/columns.hpp"

namespace fftbook {
namespace {

using namespace library;
using Number = std::complex<float>;

/// `count` lines, as a plan.
struct Lines {
  LinePointer<float> line;
  std::size_t count = 1;
  Scratch<float> scratch{line->needs.scratch};

  void execute(std::span<const Number> in, std::span<Number> out, Direction direction) const {
    line->run(in.data(), out.data(), count, scratch.of(0), direction);
  }
};

/// Rows, and then columns.
struct Square {
  Lines rows;
  ColumnsPointer<float> columns;
  Scratch<float> scratch{columns->needs.scratch};

  void execute(std::span<const Number> in, std::span<Number> out, Direction direction) const {
    rows.execute(in, out, direction);
    columns->run_all({out.data(), rows.count}, {out.data(), rows.count}, scratch.of(0), direction);
  }
};

}  // namespace

void note_gains(const Bench& bench) {
  const auto compare = [&](const char* idea, const Lengths& shape, std::size_t batch, auto with, auto without) {
    const Signal input = random_signal(product(shape) * batch, batch, Precision::float32);
    const Trialled ours = try_plan<float>(std::move(with), input, shape),
                   other = try_plan<float>(std::move(without), input, shape);
    if (!(ours.error + other.error < tolerance(Precision::float32)))
      throw Error(fmt::format("{}: a result is wrong.", idea));
    bench.note(fmt::format("Gain from {}: {:.2f}×.", idea, race(ours.timer, other.timer, 51).speedup));
  };
  const Setting<float> warm{widths_up_to<float>(512)}, cold{.widths = warm.widths, .is_cold = true};
  const auto staged = [&](const Lengths& radices) { return make_staged_line<float>({radices, {1}}, warm); };
  const auto measured = [](std::size_t n) { return Plan<float>({n}, {.effort = Effort::measure}); };

  compare("staying in registers, at 64", {64}, 1, Lines{make_short(64, warm)}, Lines{staged({8, 8})});
  compare("a line in each lane, at 8", {8}, 256, Lines{make_in_lanes<float>(8, warm, nullptr), 256},
          Lines{make_short(8, warm), 256});
  compare("fewer passes and fused products, at 1024", {1024}, 1, measured(1024),
          ch14::Plan<float>(1024, ch14::Effort::measure));
  compare("those and overlapping vectors, at 1001", {1001}, 1, measured(1001),
          ch14::Plan<float>(1001, ch14::Effort::measure));
  compare("prime-factor butterflies, at 360", {360}, 1, Lines{staged({24, 15})}, Lines{staged({8, 9, 5})});
  compare("Rader's algorithm, at 1009", {1009}, 1, Lines{make_rader(1009, warm, staged({16, 7, 9}))},
          Lines{make_bluestein(1009, 2048, warm, staged({16, 16, 8}))});

  const Recipe factored{{32, 64}, {16, 32}}, tabled{{32, 64, 16, 32}, {1}};
  compare("short tables of twiddles, at 2^20", {1 << 20}, 1, Lines{make_staged_line(factored, cold)},
          Lines{make_staged_line(tabled, cold)});
  compare("prefetching, at 2^20", {1 << 20}, 1, Lines{make_staged_line(factored, cold)},
          Lines{make_staged_line(factored, warm)});
  const auto rows = [&] { return Lines{staged({16, 16}), 256}; };
  compare("columns with no transpose, at 256²", {256, 256}, 1,
          Square{rows(), make_tiled_columns<float>({8, 8, 4}, 256, 4, warm)},
          Square{rows(), make_gathered_columns(256, 256, staged({16, 16}))});
}

}  // namespace fftbook
