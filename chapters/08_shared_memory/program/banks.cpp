#include "banks.hpp"

#include <cmath>

#include "report/gpu_program.hpp"

namespace fftbook::ch08 {

void probe_banks(Report& report) {
  constexpr int blocks = is_emulated ? 1 : 8192;
  constexpr int rounds = is_emulated ? 4 : 4096;
  const DeviceBuffer<float> sums(32 * blocks);
  std::vector<float> fetched(sums.size());
  const auto reading = [&](int stride) {
    return [&sums, stride] { read_at_stride(sums.data(), blocks, stride, rounds); };
  };

  Table table{"banks",
              {{"stride", "stride"},
               is_emulated ? Column{"conflicts", "conflicts for each read", Show::rounded}
                           : Column{"slowdown", "time ÷ that of stride 1", Show::times}}};
  for (const int stride : {1, 2, 4, 8, 16, 17}) {
    reading(stride)();
    sums.download(fetched.data());
    report.validate("The sum of the reads", std::abs(fetched.back() / rounds - 1), Precision::float32);
    table.add({stride, is_emulated ? static_cast<double>(count_work(reading(stride)).bank_conflicts) / rounds
                                   : race(gpu_timer(reading(1)), gpu_timer(reading(stride))).speedup});
  }
  report.heading("A warp reads float2s from shared memory, a stride apart");
  report.table(table);
}

}  // namespace fftbook::ch08
