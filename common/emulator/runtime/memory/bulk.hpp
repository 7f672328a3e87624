/// @file
/// Checks the accesses of operations that are not kernels: copies, fills and cuFFT calls.
#pragma once

#include "emulator/runtime/races/shadow.hpp"

namespace fftbook::emulator {

/// The region in which `call` may use `bytes` at `pointer` as device memory. Otherwise reports why not, calling the
/// pointer its `role`, and returns null.
Region* require_device_memory(const char* call, const char* role, const void* pointer, std::size_t bytes);

/// Whether `pointer` is to memory that only the device may touch.
bool is_device_pointer(const void* pointer);

/// Reports a fault at the call that queued the running operation.
void report_at_operation(const char* id, const std::string& message, int other_line = 0);

/// Whether the running operation can still use the region, which another stream may have freed. Reports it if not.
bool still_allocated(const Region& region);

/// Records an access by the running operation, and reports `missing-sync` if it overlaps work in another stream.
void bulk_access(Region& region, const void* pointer, std::size_t bytes, Use use);

}  // namespace fftbook::emulator
