// Chapter 06's experiment: where the time goes in a trip to the GPU, or, with no GPU, what the threads did.

#include <fmt/format.h>

#include "01_naive_dft/naive_dft.hpp"
#include "core/lengths.hpp"
#include "first_kernel.hpp"
#include "report/gpu_program.hpp"
#include "support/format.hpp"

using namespace fftbook;

namespace {

/// Times the three legs of a trip apart, adds them to the table, and returns their sum.
double time_trip(Table& table, const std::string& work, const DeviceBatch& data, const std::function<void()>& launch) {
  std::vector<float2> host(data.in.size());
  data.in.download(host.data());
  const double in = median_seconds(cpu_timer([&] {
    data.in.upload(host.data());
    finish();  // A copy to the device may return before it has arrived.
  }));
  const double kernel = median_seconds(gpu_timer(launch));
  const double out = median_seconds(cpu_timer([&] { data.out.download(host.data()); }));
  table.add({work, data.in.size(), in, kernel, out, kernel / (in + kernel + out)});
  return in + kernel + out;
}

void time_trips(Report& report, std::size_t longest, std::size_t seed) {
  Table table{"rows",
              {{"work", "work"},
               {"n", "N"},
               {"copy_in_seconds", "copy in", Show::seconds},
               {"kernel_seconds", "kernel", Show::seconds},
               {"copy_out_seconds", "copy out", Show::seconds},
               {"kernel_share", "the kernel's share", Show::percent}}};
  for (const std::size_t bytes : {1 << 13, 1 << 27}) {
    const DeviceBatch data(1, batch_filling(bytes, 1), seed);
    const auto negate = [&] { ch06::scale(data.in.data(), data.batch, -1); };
    const Signal before = download(data.in.data(), data.in.size());
    negate();
    report.validate("scale", relative_error(download(data.in.data(), data.in.size()), scaled(before, -1)),
                    Precision::float32);
    time_trip(table, "scale", data, negate);
  }

  Series gpu{"GPU, with copies"}, cpu{"CPU (chapter 01)"};
  for (const std::size_t n : powers_of_two(4, longest, 4)) {
    const DeviceBatch data(static_cast<int>(n), 1, seed + n);
    gpu.add(n, time_trip(table, "dft", data, validated(report, "dft", data, ch06::dft)));
    const Signal input = download(data.in.data(), n);
    Signal output(n);
    cpu.add(n, median_seconds(cpu_timer([&] { ch01::dft(input, output, Direction::forward); })));
  }
  report.table(table);
  report.field("speedup", cpu.y.back() / gpu.y.back());
  report.say(fmt::format("At N = {}, the whole trip takes {}, and chapter 01 takes {} on one core.", gpu.x.back(),
                         format_seconds(gpu.y.back()), format_seconds(cpu.y.back())));
  report.chart(log_chart("One DFT, on " + device_name(), "seconds", {gpu, cpu}));
}

void count_threads(Report& report, std::size_t longest, std::size_t seed) {
  Table table{"rows",
              {{"n", "N"},
               {"threads", "threads"},
               {"bytes_read", "bytes read"},
               {"bytes_written", "bytes written"},
               {"reads_per_sample", "reads of each sample"}}};
  Series read{"bytes read"}, written{"bytes written"};
  for (const std::size_t n : powers_of_two(16, std::min<std::size_t>(longest, 1024), 4)) {
    const DeviceBatch data(static_cast<int>(n), 1, seed + n);
    const Work work = count_work(validated(report, "dft", data, ch06::dft));
    read.add(n, static_cast<double>(work.global_bytes_read));
    written.add(n, static_cast<double>(work.global_bytes_written));
    table.add({n, work.threads, work.global_bytes_read, work.global_bytes_written,
               read.y.back() / static_cast<double>(data.in.bytes())});
  }
  report.table(table);
  report.chart(log_chart("One DFT, counted in the emulator", "bytes", {read, written}));
}

}  // namespace

int main(int argc, char** argv) {
  GpuProgram program("06", "Times start-up, copy in, kernel and copy out apart. With no GPU, counts the DFT's work.");
  std::size_t longest = 4096;
  program.power_of_two("--max-n", longest, 64, 4096, "The longest transform");
  const auto timed = [&](Report& report) {
    report.field("startup_seconds", program.startup_seconds());
    report.say(fmt::format("Starting CUDA took {}, once.", format_seconds(program.startup_seconds())));
    time_trips(report, longest, program.seed());
  };
  return program.run(argc, argv,
                     {.timed = timed,
                      .counted = [&](Report& report) { count_threads(report, longest, program.seed()); },
                      .traced = [] { DeviceBatch(8, 2, 1).launch(ch06::dft); }});
}
