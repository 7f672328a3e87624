// Chapter 15's experiment: how near a batch of transforms comes to a plain copy, beside chapter 08 and cuFFT.

#include "08_shared_memory/shared_memory.hpp"
#include "15_gpu_registers/given/call_fft.hpp"
#include "core/lengths.hpp"
#include "report/gpu_program.hpp"
#include "timing/peers.hpp"

using namespace fftbook;
using ch15::call_fft;

namespace {

bool has_chapter_08(std::size_t n) { return n <= 4096 && is_smooth(n, 2); }

/// Adds a row for each length that fits this card, and returns the lines of a chart.
template <typename Point>
std::vector<Series> time_batches(Report& report, Table& table, const Lengths& lengths, std::size_t seed) {
  Series ours{"registers"}, earlier{"chapter 08"}, library{"cuFFT"}, copy{"a copy", Series::Style::dashed};
  for (const std::size_t n : lengths) {
    if (!ch15::fits<Point>(n)) continue;
    const BatchOf<Point> data(static_cast<int>(n), batch_filling(full_batch_bytes, n, sizeof(Point)), seed + n);
    const Timer timer = gpu_timer(validated(report, "fft", data, call_fft<Point>));
    const Race cufft = race(timer, cufft_timer(data)), copying = race(timer, copy_timer(data));
    const auto plot = [&](Series& series, double seconds) {
      if (is_smooth(n, 2)) series.add(n, gigabytes_a_second(data, seconds));
    };
    plot(ours, cufft.seconds), plot(library, cufft.peer_seconds), plot(copy, copying.peer_seconds);
    Cell against_08;
    if constexpr (std::is_same_v<Point, float2>) {
      if (has_chapter_08(n)) {
        const Race tiles = race(timer, gpu_timer([&] { data.launch(ch08::fft); }));
        against_08 = tiles.speedup;
        plot(earlier, tiles.peer_seconds);
      }
    }
    table.add({name_of(data.precision), n, ch15::points_for(data.n), cufft.seconds, against_08, cufft.speedup,
               copying.speedup});
  }
  return {ours, earlier, library, copy};
}

void time_both(Report& report, const Lengths& lengths, std::size_t seed) {
  Table table{"rows",
              {{"precision", "type"},
               {"n", "N"},
               {"points", "E"},
               {"seconds", "time", Show::seconds},
               {"against_chapter_08", "speed against 08", Show::times},
               {"against_cufft", "against cuFFT", Show::times},
               {"share_of_copy", "share of a copy's", Show::percent}}};
  const std::vector<Series> lines = time_batches<float2>(report, table, lengths, seed);
  time_batches<double2>(report, table, lengths, seed);
  report.table(table);
  report.chart(linear_chart("Batches of FFTs in float, on " + device_name(), "GB of input and output a second", lines));
}

void count_batches(Report& report, const Lengths& lengths, std::size_t seed) {
  Table table{"rows",
              {{"n", "N"},
               {"points", "E"},
               {"shared_requests", "shared requests"},
               {"chapter_08_shared_requests", "in chapter 08"},
               {"bank_conflicts", "conflicts"},
               {"barriers", "barriers a block"}}};
  Series ours{"registers"}, earlier{"chapter 08"};
  for (const std::size_t n : lengths) {
    if (!ch15::fits<float2>(n)) continue;
    const int batch = ch15::BlockLayout<float2>(static_cast<int>(n)).ffts_per_block;
    const DeviceBatch data(static_cast<int>(n), batch, seed + n);
    const Work work = count_work(validated(report, "fft", data, call_fft<float2>));
    const Work tiles = has_chapter_08(n) ? count_work([&] { data.launch(ch08::fft); }) : Work();
    table.add({n, ch15::points_for(data.n), work.shared_requests / batch,
               has_chapter_08(n) ? Cell(tiles.shared_requests / batch) : Cell(), work.bank_conflicts / batch,
               work.barriers});
    if (!has_chapter_08(n)) continue;
    const auto trips = [](const Work& each) {
      return static_cast<double>(each.shared_requests) / static_cast<double>(each.global_requests);
    };
    ours.add(n, trips(work));
    earlier.add(n, trips(tiles));
  }
  report.heading("For each transform");
  report.table(table);
  report.chart(round_trips_chart({ours, earlier}, "shared"));
  show_counts_by_line(report, call_fft<float2>, 4096, seed);
}

}  // namespace

int main(int argc, char** argv) {
  GpuProgram program("15",
                     "Races batches of transforms against chapter 08, cuFFT and a copy. With no GPU, counts the work.");
  std::size_t longest = 16384;
  program.power_of_two("--max-n", longest, 128, 16384, "The longest transform");
  const auto lengths = [&] {
    Lengths all(std::begin(ch15::KernelLengths::values), std::end(ch15::KernelLengths::values));
    std::erase_if(all, [&](std::size_t n) { return n < 64 || n > longest; });
    return all;
  };
  return program.run(argc, argv,
                     {[&](Report& report) { time_both(report, lengths(), program.seed()); },
                      [&](Report& report) { count_batches(report, lengths(), program.seed()); },
                      [] { DeviceBatch(64, 16, 1).launch(call_fft<float2>); }});
}
