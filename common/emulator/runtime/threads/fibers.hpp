/// @file
/// Stacks for emulated threads, so that one can stop at a barrier while the others catch up.
#pragma once

#include "emulator/runtime/memory/regions.hpp"

namespace fftbook::emulator {

struct Fiber;

inline constexpr std::size_t stack_bytes = 256 << 10;

/// The lowest address of the running fiber's stack.
inline Address stack_start = 0;

/// A fiber that will call `function(data)` when it is resumed.
Fiber* start_fiber(void (*function)(void*), void* data);

/// Runs the fiber until it suspends itself or its function returns. In the second case it returns true, and the
/// fiber is kept for reuse: a kernel without barriers runs all its threads on one.
bool resume_fiber(Fiber* fiber);

/// Goes back to the caller of resume_fiber().
void suspend_fiber();

}  // namespace fftbook::emulator
