#include "core/error.hpp"
#include "gpu/device.hpp"
#include "gpu/stopwatch.hpp"
#include "timing/instruments.hpp"

namespace fftbook {

Timer gpu_timer(const std::function<void()>& launch) {
  return [launch](int repeats) {
    const double seconds = device_seconds([&] {
      for (int i = 0; i < repeats; ++i) launch();
    });
    finish();
    return seconds;
  };
}

std::vector<emulator::KernelCounts> count_kernels(const std::function<void()>& /*launch*/) {
  throw Error("counts come from the emulator. Add --backend emulator before the --.");
}

std::string trace_kernels(const std::function<void()>& /*launch*/) {
  throw Error("--trace needs the emulator. Add --backend emulator before the --.");
}

}  // namespace fftbook
