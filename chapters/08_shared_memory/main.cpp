// Chapter 08's experiment: batches of transforms beside chapter 07's and cuFFT's, and the price of bank conflicts.

#include "07_naive_cuda/naive_cuda.hpp"
#include "core/lengths.hpp"
#include "program/banks.hpp"
#include "report/gpu_program.hpp"
#include "shared_memory.hpp"
#include "timing/peers.hpp"

using namespace fftbook;

namespace {

void time_batches(Report& report, const Lengths& lengths, std::size_t seed) {
  Table table{"rows",
              {{"n", "N"},
               {"batch", "batch"},
               {"seconds", "time", Show::seconds},
               {"against_chapter_07", "speed against 07", Show::times},
               {"against_cufft", "against cuFFT", Show::times},
               {"against_copy", "against a copy", Show::times}}};
  Series ours{"shared memory"}, earlier{"chapter 07"}, library{"cuFFT"}, copy{"a copy", Series::Style::dashed};
  for (const std::size_t n : lengths) {
    const DeviceBatch data(static_cast<int>(n), batch_filling(full_batch_bytes, n), seed + n);
    const Timer timer = gpu_timer(validated(report, "fft", data, ch08::fft));
    const Race stages = race(timer, gpu_timer([&] { data.launch(ch07::fft); }));
    const Race cufft = race(timer, cufft_timer(data));
    const Race copying = race(timer, copy_timer(data));
    table.add({n, data.batch, cufft.seconds, stages.speedup, cufft.speedup, copying.speedup});

    ours.add(n, gigabytes_a_second(data, cufft.seconds));
    earlier.add(n, gigabytes_a_second(data, stages.peer_seconds));
    library.add(n, gigabytes_a_second(data, cufft.peer_seconds));
    copy.add(n, gigabytes_a_second(data, copying.peer_seconds));
  }
  report.table(table);
  report.chart(linear_chart("Batches of FFTs, on " + device_name(), "GB of input and output a second",
                            {ours, earlier, library, copy}));
}

void count_batches(Report& report, const Lengths& lengths, std::size_t seed) {
  Table table{"rows",
              {{"n", "N"},
               {"global_bytes", "global bytes"},
               {"chapter_07_global_bytes", "in chapter 07"},
               {"barriers", "barriers"},
               {"shared_requests", "shared requests"},
               {"bank_conflicts", "conflicts"}}};
  Series ours{"shared memory"}, earlier{"chapter 07"};
  for (const std::size_t n : lengths) {
    const DeviceBatch data(static_cast<int>(n), 1, seed + n);
    const Work work = count_work(validated(report, "fft", data, ch08::fft));
    const Work stages = count_work([&] { data.launch(ch07::fft); });
    table.add(
        {n, work.global_bytes(), stages.global_bytes(), work.barriers, work.shared_requests, work.bank_conflicts});
    ours.add(n, round_trips(work, data));
    earlier.add(n, round_trips(stages, data));
  }
  report.table(table);
  report.chart(round_trips_chart({ours, earlier}));
  show_counts_by_line(report, ch08::fft, 1024, seed);
}

}  // namespace

int main(int argc, char** argv) {
  GpuProgram program("08", "Races batches of transforms against chapter 07 and cuFFT. With no GPU, counts the work.");
  std::size_t longest = 4096;
  program.power_of_two("--max-n", longest, 128, 4096, "The longest transform");
  const auto timed = [&](Report& report) {
    time_batches(report, powers_of_two(64, longest), program.seed());
    ch08::probe_banks(report);
  };
  const auto counted = [&](Report& report) {
    count_batches(report, powers_of_two(64, longest), program.seed());
    ch08::probe_banks(report);
  };
  return program.run(argc, argv, {timed, counted, [] { DeviceBatch(64, 1, 1).launch(ch08::fft); }});
}
