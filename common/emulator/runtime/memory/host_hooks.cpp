// The sanitizer's other hooks, which ordinary host C++ in a .cu file needs in order to link. Atomic operations, as in a
// static variable's guard or a shared_ptr, are carried out and not watched.
#include "support/tsan_atomics.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): these are the sanitizer's names.
#define FFTBOOK_UNWATCHED(address, is_write, order) static_cast<void>(order)

extern "C" {

FFTBOOK_TSAN_ATOMICS(FFTBOOK_UNWATCHED)
void __tsan_atomic_thread_fence(int /*order*/) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __tsan_atomic_signal_fence(int /*order*/) { __atomic_signal_fence(__ATOMIC_SEQ_CST); }

// These only tell the sanitizer things that the emulator has no use for.
void __tsan_init() {}
void __tsan_func_entry(void* /*caller*/) {}
void __tsan_func_exit(void* /*unused*/) {}
void __tsan_vptr_read(void** /*address*/) {}
void __tsan_vptr_update(void** /*address*/, void* /*value*/) {}
}
// NOLINTEND(bugprone-reserved-identifier)
