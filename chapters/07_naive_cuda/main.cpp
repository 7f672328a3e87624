// Chapter 07's experiment: find a tone on the GPU, then race the CPU or, with no GPU, count the trips to memory.

#include <fmt/format.h>

#include <cmath>

#include "core/lengths.hpp"
#include "naive_cuda.hpp"
#include "program/race.hpp"
#include "report/gpu_program.hpp"

using namespace fftbook;

namespace {

void find_a_tone(Report& report, std::size_t seed) {
  constexpr int n = 4096;
  const std::size_t turns = 1 + seed % (n - 1);
  Signal signal = random_signal(n, seed);
  for (std::size_t j = 0; j < n; ++j) signal[j] += 0.25 * reference_twiddle(turns * j, n, Direction::inverse);

  const DeviceBuffer<float2> samples(n), bins(n);
  samples.upload(to_float2(signal).data());
  ch07::fft(samples.data(), bins.data(), n, 1, Direction::forward);
  const int found = ch07::dominant_bin(bins.data(), n);
  report.validate("The dominant bin", std::abs(found - static_cast<double>(turns)), 0.5);
  report.field("dominant_bin", found);
  report.say(fmt::format("A faint tone turns {} times in {} noisy samples. The dominant bin is {}.", turns, n, found));
}

void count_trips(Report& report, std::size_t longest, std::size_t seed) {
  Table table{"rows",
              {{"n", "N"},
               {"launches", "launches"},
               {"global_bytes", "global bytes"},
               {"trips", "÷ the bytes of a copy", Show::rounded},
               {"sectors_per_request", "sectors/request", Show::rounded}}};
  Series trips{"fft"}, least{"a copy", Series::Style::dashed};
  for (const std::size_t n : powers_of_two(64, std::min<std::size_t>(longest, 1 << 14), 4)) {
    const DeviceBatch data(static_cast<int>(n), 1, seed + n);
    const Work work = count_work(validated(report, "fft", data, ch07::fft));
    trips.add(n, round_trips(work, data));
    least.add(n, 1);
    table.add({n, work.launches, work.global_bytes(), trips.y.back(), work.sectors_per_request()});
  }
  report.heading("One transform");
  report.table(table);
  report.chart(round_trips_chart({trips, least}));
  show_counts_by_line(report, ch07::fft, 1024, seed);
}

}  // namespace

int main(int argc, char** argv) {
  GpuProgram program("07", "Finds a tone on the GPU, then races chapter 04 and FFTW. With no GPU, counts the work.");
  std::size_t longest = 1 << 25;
  program.power_of_two("--max-n", longest, 256, 1 << 25, "The longest transform");
  const auto timed = [&](Report& report) {
    find_a_tone(report, program.seed());
    ch07::race_the_cpu(report, longest, program.seed());
  };
  const auto counted = [&](Report& report) {
    find_a_tone(report, program.seed());
    count_trips(report, longest, program.seed());
  };
  return program.run(argc, argv, {timed, counted, [] { DeviceBatch(16, 1, 1).launch(ch07::fft); }});
}
