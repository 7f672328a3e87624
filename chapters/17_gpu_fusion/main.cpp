// Chapter 17's experiment: what one kernel saves over several, in convolution, filtering and Bluestein's algorithm.

#include "core/lengths.hpp"
#include "given/peer.hpp"
#include "report/gpu_program.hpp"
#include "timing/peers.hpp"

using namespace fftbook;
using ch17::as_transform;
using ch17::Fusion;

namespace {

/// In the emulator, it is a whole number of blocks at every length, since spare threads would add to the counts.
int batch_of(std::size_t n) { return !is_emulated ? batch_filling(full_batch_bytes, n) : n < 256 ? 80 : 8; }

Table table_of(const std::string& key, const Column& first, const std::string& other) {
  return {key,
          {first, {"length", "convolution's N"}, {"fused", "yours", Show::rounded}, {"other", other, Show::rounded}}};
}

void try_convolutions(Report& report, std::size_t longest, std::size_t seed) {
  Table table{"rows",
              {{"n", "N"},
               {"fused", "yours", Show::rounded},
               {"other", is_emulated ? "five kernels" : "cuFFT, multiply, cuFFT", Show::rounded}}};
  Series ours{"one kernel"}, theirs{table.columns.back().title};
  for (const std::size_t n : powers_of_two(64, longest)) {
    const DeviceBatch data(static_cast<int>(n), batch_of(n), seed + n);
    const Signal filter = random_signal(n, seed, Precision::float32);
    const ch17::Convolution plan(filter);
    const auto launch = [&] { data.launch(as_transform(plan)); };
    launch();
    report.validate("The convolution of length " + std::to_string(n), ch17::convolution_error(data, filter),
                    data.precision);
    const double fused = in_copies(launch, data);
    const double other =
        is_emulated ? in_copies([&] { data.launch(as_transform(ch17::Convolution(filter, Fusion::never))); }, data)
                    : copy_times(gpu_timer(ch17::three_kernels(data, plan)), data);
    table.add({n, fused, other});
    ours.add(n, fused);
    theirs.add(n, other);
  }
  report.heading("Circular convolution");
  report.table(table);
  report.chart(linear_chart(is_emulated ? "Counted in the emulator" : "Convolutions, on " + device_name(),
                            is_emulated ? "bytes ÷ those of a copy" : "time ÷ that of a copy", {ours, theirs}));
}

/// The error of the last few outputs, against the sum that defines them.
double filter_error(const DeviceBatch& data, const Signal& taps) {
  constexpr std::size_t count = 64;
  const std::size_t end = data.in.size();
  const Signal input = download(data.in.data() + end - count - taps.size(), count + taps.size());
  Signal expected(count);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < taps.size(); ++j) expected[i] += taps[j] * input[taps.size() + i - j];
  }
  return relative_error(download(data.out.data() + end - count, count), expected);
}

void try_filters(Report& report, std::size_t longest, std::size_t seed) {
  Table table = table_of("filters", {"taps", "taps"}, "five kernels");
  const DeviceBatch data(static_cast<int>(longest), batch_of(longest), seed);
  for (const std::size_t count : powers_of_two(16, longest / 4, 4)) {
    const Signal taps = random_signal(count, seed, Precision::float32);
    const ch17::Filter plan(taps), unfused(taps, Fusion::never);
    const auto launch = [&](const ch17::Filter& filter) {
      filter.execute(data.in.data(), data.out.data(), std::ssize(data.in));
    };
    data.poison_output();
    launch(plan);
    report.validate("The filter of " + std::to_string(count) + " taps", filter_error(data, taps), data.precision);
    table.add({count, plan.convolver.length(), in_copies([&] { launch(plan); }, data),
               in_copies([&] { launch(unfused); }, data)});
  }
  report.heading("One signal of " + std::to_string(data.in.size()) + " samples, by overlap-save");
  report.table(table);
}

void try_primes(Report& report, std::size_t longest, std::size_t seed) {
  Table table = table_of("primes", {"n", "n"}, is_emulated ? "five kernels" : "cuFFT");
  for (const std::size_t n : {127, 131, 257, 509, 1009, 2003, 4093}) {
    if (n > longest) break;
    const DeviceBatch data(static_cast<int>(n), batch_of(n), seed + n);
    const ch17::Bluestein plan(data.n);
    const double fused = in_copies(validated(report, "Bluestein::execute", data, as_transform(plan)), data);
    const double other =
        is_emulated ? in_copies([&] { data.launch(as_transform(ch17::Bluestein(data.n, Fusion::never))); }, data)
                    : copy_times(cufft_timer(data), data);
    table.add({n, plan.convolver.length(), fused, other});
  }
  report.heading("Prime lengths, by Bluestein's algorithm");
  report.table(table);
}

}  // namespace

int main(int argc, char** argv) {
  GpuProgram program("17", "Races fused kernels against cuFFT. With no GPU, counts their trips through memory.");
  std::size_t longest = is_emulated ? 1024 : 8192;
  program.power_of_two("--max-n", longest, 128, 1 << 16, "The longest convolution");
  const auto experiment = [&](Report& report) {
    report.say(
        is_emulated
            ? "Each figure is the bytes of global memory moved, tables included, ÷ those of one copy of the data."
            : "Each figure is a time, ÷ that of one copy of the data.");
    try_convolutions(report, longest, program.seed());
    try_filters(report, longest, program.seed());
    try_primes(report, longest, program.seed());
  };
  const auto traced = [] { DeviceBatch(64, 16, 1).launch(as_transform(ch17::Convolution(random_signal(64, 1)))); };
  return program.run(argc, argv, {experiment, experiment, traced});
}
