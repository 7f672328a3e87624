// The main function of tests that run CUDA code. It exits with 77 where there is no GPU. In the emulator, any fault
// fails the test that meets it.

#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include "emulator/inspect.hpp"
#include "gpu/device.hpp"
#include "support/skip.hpp"

int main(int argc, char** argv) {
  int devices = 0;
  if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) return fftbook::skipped_status;
#ifdef FFTBOOK_EMULATED
  fftbook::emulator::on_fault([](const fftbook::emulator::Fault& fault) { FAIL_CHECK(fault.message); });
#endif
  return fftbook::final_status(doctest::Context(argc, argv).run());
}
