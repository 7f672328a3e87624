// Chapter 09's experiment: three layouts that can be checked by eye, then what plans and transforms cost.

#include <fmt/format.h>

#include <bit>

#include "08_shared_memory/shared_memory.hpp"
#include "core/lengths.hpp"
#include "cufft.hpp"
#include "program/examples.hpp"
#include "report/gpu_program.hpp"
#include "support/format.hpp"

using namespace fftbook;

namespace {

void time_plans(Report& report, std::size_t longest, std::size_t seed) {
  Table table{"rows",
              {{"n", "N"},
               {"batch", "batch"},
               {"plan_seconds", "planning", Show::seconds},
               {"seconds", "forward", Show::seconds},
               {"inverse_seconds", "inverse, with 1/N", Show::seconds},
               {"chapter_08_seconds", "chapter 08", Show::seconds}}};
  Series forwards{"forward"}, inverses{"inverse, with 1/N"}, ours{"chapter 08"};
  Lengths lengths = powers_of_two(64, longest, 4);
  lengths.insert(lengths.end(), {1000, 1009});  // One with small factors, and a prime.
  for (const std::size_t n : lengths) {
    const DeviceBatch data(static_cast<int>(n), batch_filling(full_batch_bytes, n), seed + n);
    CufftPlan plan;
    const double planning = cpu_timer([&] { plan = ch09::plan_1d(data.n, data.batch); })(1);
    const auto execute = [&](const float2* in, float2* out, int length, int batch, Direction direction) {
      ch09::execute(plan, in, out, length, batch, direction);
    };
    const Race result =
        race(gpu_timer(validated(report, "execute", data, execute)),
             gpu_timer([&] { execute(data.in.data(), data.out.data(), data.n, data.batch, Direction::inverse); }));

    const bool power_of_two = std::has_single_bit(n);
    const double earlier = power_of_two && n <= 4096 ? median_seconds(gpu_timer([&] { data.launch(ch08::fft); })) : 0;
    table.add({n, data.batch, planning, result.seconds, result.peer_seconds, earlier > 0 ? earlier : Cell()});
    if (!power_of_two) continue;
    forwards.add(n, 1e3 * result.seconds);
    inverses.add(n, 1e3 * result.peer_seconds);
    if (earlier > 0) ours.add(n, 1e3 * earlier);
  }
  report.heading("The same amount of data, cut into transforms of each length");
  report.table(table);
  report.chart(linear_chart("cuFFT, on " + device_name(), "milliseconds for the batch", {forwards, inverses, ours}));
}

void count_the_division(Report& report, std::size_t seed) {
  const DeviceBatch data(1024, 4, seed);
  const CufftPlan plan = ch09::plan_1d(data.n, data.batch);
  Table table{"rows",
              {{"direction", "direction"}, {"launches", "calls"}, {"global_bytes", "bytes moved by your kernels"}}};
  for (const Direction direction : {Direction::forward, Direction::inverse}) {
    const Work work =
        count_work([&] { ch09::execute(plan, data.in.data(), data.out.data(), data.n, data.batch, direction); });
    table.add({to_string(direction), work.launches, work.global_bytes()});
  }
  report.heading(fmt::format("What the 1/N costs, on {} bytes of data", data.in.bytes()));
  report.table(table);
}

void trace_normalise() {
  const DeviceBatch table(16, 5, 1);
  ch09::normalise(table.in.data(), {.rows = 5, .columns = 12, .row_length = 16}, 5);
  finish();
}

}  // namespace

int main(int argc, char** argv) {
  GpuProgram program("09", "Transforms columns, a plane wave and a real signal, then measures plans and transforms.");
  std::size_t longest = 1 << 20;
  program.power_of_two("--max-n", longest, 256, 1 << 24, "The longest transform to time");
  const auto timed = [&](Report& report) {
    ch09::show_examples(report);
    time_plans(report, longest, program.seed());
  };
  const auto counted = [&](Report& report) {
    report.chart(ch09::show_examples(report));
    count_the_division(report, program.seed());
  };
  return program.run(argc, argv, {timed, counted, trace_normalise});
}
