/// @file
/// Finds overruns of the arrays on a thread's own stack, which are in no region.
///
/// An index is checked where the compiler knows the array's length, by -fsanitize=bounds. A pointer has lost that
/// length, so the rewriter also puts each local array between two fences, which no right access can touch.
#pragma once

#include <emulated/local_arrays.hpp>

#include "emulator/runtime/races/shadow.hpp"

namespace fftbook::emulator {

/// Reports an access to a fence of `array`, and stops the run.
[[noreturn]] void found_fence_access(const void* code, const detail::Fences& array, Address address, Use use);

/// Checks an access to the running thread's stack.
inline void check_fences(const void* code, Address address, std::size_t bytes, Use use) {
  for (const detail::Fences* array = detail::innermost_fences; array != nullptr; array = array->outer) {
    const std::size_t offset = address - address_of(array->data);
    const bool is_near = offset + detail::fence_bytes < array->bytes + 2 * detail::fence_bytes;
    if (is_near && (offset >= array->bytes || bytes > array->bytes - offset)) {
      found_fence_access(code, *array, address, use);
    }
  }
}

}  // namespace fftbook::emulator
