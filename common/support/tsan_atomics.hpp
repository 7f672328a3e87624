/// @file
/// Under -fsanitize=thread, the compiler replaces each atomic operation with a call that must carry it out. This
/// defines those calls, for a checker that stands in for the sanitizer's library.
#pragma once

#include <cstdint>

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): these are the sanitizer's names.
#define FFTBOOK_TSAN_UPDATE(WATCH, bits, T, name, builtin)                  \
  T __tsan_atomic##bits##_##name(volatile T* address, T value, int order) { \
    WATCH(address, true, order);                                            \
    return builtin(address, value, __ATOMIC_SEQ_CST);                       \
  }

#define FFTBOOK_TSAN_COMPARE(WATCH, bits, T, strength)                                                               \
  int __tsan_atomic##bits##_compare_exchange_##strength(volatile T* address, T* expected, T value, int order, int) { \
    WATCH(address, true, order);                                                                                     \
    return __atomic_compare_exchange_n(address, expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);         \
  }

#define FFTBOOK_TSAN_ATOMICS_OF(WATCH, bits, T)                                                            \
  T __tsan_atomic##bits##_load(const volatile T* address, int order) {                                     \
    WATCH(address, false, order);                                                                          \
    return __atomic_load_n(address, __ATOMIC_SEQ_CST);                                                     \
  }                                                                                                        \
  void __tsan_atomic##bits##_store(volatile T* address, T value, int order) {                              \
    WATCH(address, true, order);                                                                           \
    __atomic_store_n(address, value, __ATOMIC_SEQ_CST);                                                    \
  }                                                                                                        \
  T __tsan_atomic##bits##_compare_exchange_val(volatile T* address, T expected, T value, int order, int) { \
    WATCH(address, true, order);                                                                           \
    return __sync_val_compare_and_swap(address, expected, value);                                          \
  }                                                                                                        \
  FFTBOOK_TSAN_COMPARE(WATCH, bits, T, strong)                                                             \
  FFTBOOK_TSAN_COMPARE(WATCH, bits, T, weak)                                                               \
  FFTBOOK_TSAN_UPDATE(WATCH, bits, T, exchange, __atomic_exchange_n)                                       \
  FFTBOOK_TSAN_UPDATE(WATCH, bits, T, fetch_add, __atomic_fetch_add)                                       \
  FFTBOOK_TSAN_UPDATE(WATCH, bits, T, fetch_sub, __atomic_fetch_sub)                                       \
  FFTBOOK_TSAN_UPDATE(WATCH, bits, T, fetch_and, __atomic_fetch_and)                                       \
  FFTBOOK_TSAN_UPDATE(WATCH, bits, T, fetch_or, __atomic_fetch_or)                                         \
  FFTBOOK_TSAN_UPDATE(WATCH, bits, T, fetch_xor, __atomic_fetch_xor)

/// Each operation starts with the statement `WATCH(address, is_write, memory_order)`.
#define FFTBOOK_TSAN_ATOMICS(WATCH)                 \
  FFTBOOK_TSAN_ATOMICS_OF(WATCH, 8, std::uint8_t)   \
  FFTBOOK_TSAN_ATOMICS_OF(WATCH, 16, std::uint16_t) \
  FFTBOOK_TSAN_ATOMICS_OF(WATCH, 32, std::uint32_t) \
  FFTBOOK_TSAN_ATOMICS_OF(WATCH, 64, std::uint64_t)
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)
