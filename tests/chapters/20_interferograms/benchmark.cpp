#include <fmt/format.h>

#include "core/error.hpp"
#include "given/factory.hpp"
#include "given/sounder.hpp"
#include "gpu/device.hpp"
#include "timing/bench.hpp"
#include "timing/instruments.hpp"

namespace fftbook {
namespace {

using ch20::Sounder;

/// The same few interferograms over and over, from memory. Only the spectra of the first batch are kept.
class Loop {
 public:
  explicit Loop(int count) : samples_(count * Sounder::samples) {
    const Sounder sounder;
    for (int i = 0; i < count; ++i)
      sounder.measure(i, std::span(samples_).subspan(i * Sounder::samples, Sounder::samples));
  }

  ch20::Job job(std::size_t total, int capacity) {
    const auto read = [this, capacity](ch20::Batch& batch) {
      const std::size_t size = capacity * Sounder::samples;
      std::copy_n(&samples_[batch.number * size % samples_.size()], size, batch.samples);
      batch.count = capacity;
    };
    const auto write = [this](const ch20::Batch& batch) {
      if (batch.number == 0) first = to_signal(std::span<const double>(batch.spectra, 2 * Sounder::recipe().bins()));
    };
    return {Sounder::recipe(), total / capacity, capacity, read, write};
  }

  Signal first;

 private:
  std::vector<double> samples_;
};

}  // namespace

void benchmark(const Bench& bench) {
  start_device();
  const int capacity = is_emulated ? 2 : 128;
  const std::size_t total = is_emulated ? 2 : bench.scope() == Bench::Scope::full ? 16'384 : 2048;
  const std::size_t threads = std::thread::hardware_concurrency();
  Loop loop(2 * capacity);
  const ch20::Job on_gpu = loop.job(total, capacity), on_cpu = loop.job(total, is_emulated ? 2 : 8);
  ch20::run_on_cpu(on_cpu, threads);
  const Signal expected = std::exchange(loop.first, {});
  ch20::Factory factory(on_gpu, threads);

  if (is_emulated) {
    const Work work = count_work([&] { factory.run(); });
    if (!(relative_error(loop.first, expected) < tolerance(Precision::float64))) throw Error("The spectra are wrong.");
    const std::string title =
        fmt::format("The emulator's counts for {} interferograms of {} samples", total, Sounder::samples);
    bench.count(title, "launches", static_cast<double>(work.launches));
    bench.count(title, "global bytes read", static_cast<double>(work.global_bytes_read));
    bench.count(title, "global bytes written", static_cast<double>(work.global_bytes_written));
    bench.count(title, "barriers", static_cast<double>(work.barriers));
    return;
  }
  const auto race_cpu = [&](const char* name, const std::function<void()>& work) {
    loop.first.clear();
    work();
    bench.run({.name = name,
               .n = Sounder::samples,
               .batch = total,
               .error = relative_error(loop.first, expected),
               .subject = cpu_timer(work),
               .peer_name = "fftw",
               .peer = cpu_timer([&] { ch20::run_on_cpu(on_cpu, threads); })});
  };
  race_cpu("pipeline", [&] { factory.run(); });
  race_cpu("serial", [&] { ch20::run_serial(on_gpu); });
  bench.note(fmt::format(
      "From the host's memory and back, with no files. FFTW has {} threads. For files: ./fftbook run 20", threads));
}

}  // namespace fftbook
