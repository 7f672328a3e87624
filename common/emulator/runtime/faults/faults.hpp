/// @file
/// Hands faults to whoever is listening, and keeps CUDA's last error.
#pragma once

#include <driver_types.h>

#include "emulator/inspect.hpp"
#include "emulator/runtime/faults/source_lines.hpp"

namespace fftbook::emulator {

/// Does nothing if this fault was reported before at the same lines.
void report(const Fault& fault);

/// Reports a fault at the line of host code that is calling the emulator.
void report_at_caller(const char* id, const std::string& message);

/// Whether this is the first time that the instruction at `code` is at fault. Locating it at each turn of a loop is
/// slow.
bool first_fault_at(const void* code);

/// Ends the process with status 1, after a fault that the run cannot survive. In a sampled run, it ends only the
/// launch.
[[noreturn]] void stop_run();

/// Reports `unsupported`, since the machine will not map `bytes` for `purpose`, and ends the process with status 2.
[[noreturn]] void machine_refuses(std::size_t bytes, const char* purpose);

/// Notes `error` for cudaGetLastError, and returns it.
cudaError_t fail(cudaError_t error);

/// " on line 12", or nothing where the line is unknown.
std::string on_line(int line);

}  // namespace fftbook::emulator
