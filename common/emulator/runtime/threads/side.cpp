// What a .cu file learns of the place where it runs, besides the indices of its thread.
#include "emulator/runtime/threads/mode.hpp"

extern const int warpSize = 32;

namespace fftbook::emulator::detail {

bool on_device() { return mode == Mode::kernel; }

}  // namespace fftbook::emulator::detail
