#include "core/error.hpp"
#include "timing/instruments.hpp"

namespace fftbook {

Timer gpu_timer(const std::function<void()>& /*launch*/) {
  throw Error("times come from a real GPU, and these kernels are emulated on the CPU");
}

std::vector<emulator::KernelCounts> count_kernels(const std::function<void()>& launch) {
  return emulator::count(launch);
}

std::string trace_kernels(const std::function<void()>& launch) { return emulator::trace_svg(launch); }

}  // namespace fftbook
