/// @file
/// `FFTBOOK_TODO`, the mark that a starter has in place of each step.
#pragma once

namespace fftbook {

/// A step that was reached before it was written. A function that is missing altogether has no step and no line.
struct Gap {
  const char* step;
  int line;
  const char* file = "";
};

/// Tells the tests, or the chapter's program, that a step is unwritten. Neither goes on past it.
void reach_gap(Gap gap);

/// Replaces what reach_gap() does, which is at first to name the step and exit with status 1.
void on_gap(void (*handler)(Gap));

/// Calls reach_gap() if a kernel on a real GPU has reached a gap. Call it after waiting for the device.
void collect_device_gaps();

/// Gives collect_device_gaps() one more source file to ask.
bool add_device_gap_reader(void (*reader)());

}  // namespace fftbook

#ifdef __CUDACC__
#ifndef FFTBOOK_EMULATED
#include "core/todo_device.cuh"
#endif
#endif

#ifdef __CUDA_ARCH__
#ifndef FFTBOOK_EMULATED
#define FFTBOOK_TODO(step) ::fftbook::record_device_gap(step, __LINE__, __FILE__)
#endif
#endif

#ifndef FFTBOOK_TODO
/// Stands for the code of `step`. Delete it when you write that code.
#define FFTBOOK_TODO(step) ::fftbook::reach_gap({step, __LINE__, __FILE__})
#endif
