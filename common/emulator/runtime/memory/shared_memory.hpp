/// @file
/// Shared memory. Each array is a region of its own, so running off the end of one is caught, where on a GPU it would
/// land in the next. Blocks run one at a time, and take turns in the same regions.
#pragma once

#include "emulator/runtime/memory/regions.hpp"

namespace fftbook::emulator {

/// Sizes the `extern __shared__` array for the launch that is about to run.
void begin_shared_memory(std::size_t dynamic_bytes);

/// Counts an array towards the running launch's limit. Which static arrays a kernel has shows only as it uses them.
void use_shared_array(const Region& array);

bool is_dynamic_shared(const Region& region);

}  // namespace fftbook::emulator
