#include "race.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "04_danielson_lanczos/danielson_lanczos.hpp"
#include "core/lengths.hpp"
#include "naive_cuda.hpp"
#include "report/gpu_program.hpp"
#include "timing/fftw_plan.hpp"

namespace fftbook::ch07 {
namespace {

struct Times {
  double kernels = 0;      ///< The data is on the GPU already, and stays there.
  double index_back = 0;   ///< Copy in, transform, and fetch the dominant bin.
  double with_copies = 0;  ///< Copy in, transform, copy out.
  double chapter_04 = 0;
  double fftw = 0;
};

Times measure(Report& report, int n, std::size_t seed) {
  const Signal input = random_signal(n, seed + n, Precision::float32);
  const PinnedBuffer<float2> samples(n), bins(n);
  std::ranges::copy(to_float2(input), samples.data());
  const DeviceBuffer<float2> in(n), out(n);
  Signal expected(n);

  const auto transform = [&] { fft(in.data(), out.data(), n, 1, Direction::forward); };
  const auto index_back = [&] {
    in.upload(samples.data());
    transform();
    dominant_bin(out.data(), n);
  };
  const auto with_copies = [&] {
    in.upload(samples.data());
    transform();
    out.download(bins.data());
  };
  const auto on_the_cpu = [&] {
    std::ranges::copy(input, expected.begin());
    ch04::fft(expected, Direction::forward);
  };

  // Chapter 04 has nine more digits than a float, and is far quicker at these lengths than the usual reference.
  on_the_cpu();
  with_copies();
  finish();
  report.validate(fmt::format("fft at N = {}", n), relative_error(to_signal(bins.span()), expected),
                  Precision::float32);

  const FftwPlan fftw(input, Precision::float32);
  const Race result = race(cpu_timer(with_copies), cpu_timer([&] { fftw.execute(); }));
  return {median_seconds(gpu_timer(transform)), median_seconds(cpu_timer(index_back)), result.seconds,
          median_seconds(cpu_timer(on_the_cpu)), result.peer_seconds};
}

void report_crossover(Report& report, const std::string& key, const Series& cpu, const Series& gpu) {
  std::size_t wins = 0;
  while (wins < cpu.y.size() && cpu.y[wins] < gpu.y[wins]) ++wins;
  const bool overtaken = wins < cpu.y.size();
  report.field(key, overtaken ? Cell(static_cast<std::size_t>(cpu.x[wins])) : Cell());
  if (wins == 0) return report.say(fmt::format("With its copies, the GPU beats {} from the start.", cpu.name));
  report.say(overtaken ? fmt::format("Below N = {}, {} beats the GPU with its copies.", cpu.x[wins], cpu.name)
                       : fmt::format("At all of these lengths, {} beats the GPU with its copies.", cpu.name));
}

}  // namespace

void race_the_cpu(Report& report, std::size_t longest, std::size_t seed) {
  longest = std::min<std::size_t>(longest, batch_filling(longest * sizeof(float2), 1));
  if (longest > 1 << 22) report.say("The longest transforms take the CPU a minute or two. --max-n leaves them out.");

  Table times{"rows",
              {{"n", "N"},
               {"kernel_seconds", "kernels", Show::seconds},
               {"index_seconds", "index back", Show::seconds},
               {"seconds", "both copies", Show::seconds},
               {"chapter_04_seconds", "chapter 04", Show::seconds},
               {"fftw_seconds", "FFTW", Show::seconds}}};
  Table ratios{"ratios",
               {{"n", "N"},
                {"chapter_04_over_kernels", "04 ÷ kernels", Show::times},
                {"chapter_04_over_copies", "04 ÷ both copies", Show::times},
                {"fftw_over_kernels", "FFTW ÷ kernels", Show::times},
                {"fftw_over_copies", "FFTW ÷ both copies", Show::times}}};
  Series kernels{"GPU, kernels"}, copies{"GPU, with copies"}, ours{"chapter 04"}, fftw{"FFTW"};
  for (const std::size_t n : powers_of_two(64, longest)) {
    const Times t = measure(report, static_cast<int>(n), seed);
    times.add({n, t.kernels, t.index_back, t.with_copies, t.chapter_04, t.fftw});
    if (n >= 1 << 19 || 2 * n > longest) {
      ratios.add(
          {n, t.chapter_04 / t.kernels, t.chapter_04 / t.with_copies, t.fftw / t.kernels, t.fftw / t.with_copies});
    }
    kernels.add(n, t.kernels);
    copies.add(n, t.with_copies);
    ours.add(n, t.chapter_04);
    fftw.add(n, t.fftw);
  }
  report.heading("One transform. The CPU uses one core: chapter 04 in double, FFTW in float like the GPU.");
  report.table(times);
  report_crossover(report, "beats_chapter_04_from", ours, copies);
  report_crossover(report, "beats_fftw_from", fftw, copies);
  report.heading("How many times faster the GPU is");
  report.table(ratios);
  report.say(
      "Andziulienė, Žulkas and Kuprinavičius (2012) found up to 2× from 2^19 to 2^25, in C# on a GeForce GT 540M.");
  report.chart(log_chart("One FFT, on " + device_name(), "seconds", {kernels, copies, ours, fftw}));
}

}  // namespace fftbook::ch07
