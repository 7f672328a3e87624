/// @file
/// fft() on the default stream, in the form that the tests, the program and the benchmark take.
#pragma once

#include "15_gpu_registers/gpu_registers.hpp"

namespace fftbook::ch15 {

template <typename Point>
void call_fft(const Point* in, Point* out, int n, int batch, Direction direction) {
  fft(in, out, n, batch, direction);
}

}  // namespace fftbook::ch15
