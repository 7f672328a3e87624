// What an exercise calls when it is compiled with -fsanitize=thread and runtime_calls.hpp.

#include <cstring>

#include "support/tsan_atomics.hpp"
#include "validate/openmp/races.hpp"
#include "validate/openmp/runtime_calls.hpp"

namespace fftbook::openmp {
namespace {

/// An argument or a result of the runtime's functions, each of which is an integer or a pointer.
using Word = std::uintptr_t;

// The wrappers that runtime_calls.hpp names. Each makes the real call, and says what it means for the order of events.

Word forking(Key /*key*/, const auto& call) {
  begin_region();
  return call();
}

Word at_barrier(Key /*key*/, const auto& call) {
  arrive_at_barrier();
  const Word result = call();
  leave_barrier();
  return result;
}

Word locking(Key key, const auto& call) {
  set_blocked(true);
  const Word result = call();
  set_blocked(false);
  acquire(key);
  return result;
}

Word unlocking(Key key, const auto& call) {
  release(key);
  return call();
}

Word unfollowed(Key /*key*/, const auto& call) {
  stop_following();
  return call();
}

Word making_task(Word flags, const auto& call) {
  constexpr Word depends_on_others = 8;
  if ((flags & depends_on_others) != 0) stop_following();
  expect_tasks();
  return unlocking(new_tasks, call);
}

Word running_tasks(Key /*key*/, const auto& call) {
  return locking(finished_tasks, [&] { return making_task(0, call); });
}

/// Lasts for one atomic operation. A relaxed one puts nothing in order.
class AtomicOperation {
 public:
  AtomicOperation(const void* code, const volatile void* address, std::size_t size, bool is_write, int order)
      : key_(reinterpret_cast<Key>(address)), is_relaxed_((order & 0xff) == __ATOMIC_RELAXED) {
    note_access(code, address, size, is_write ? Use::atomic_write : Use::atomic_read);
    if (is_write && !is_relaxed_) release(key_);
  }
  ~AtomicOperation() {
    if (!is_relaxed_) acquire(key_);
  }
  AtomicOperation(const AtomicOperation&) = delete;
  AtomicOperation& operator=(const AtomicOperation&) = delete;

 private:
  Key key_;
  bool is_relaxed_;
};

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): these are the sanitizer's names.
extern "C" {

// One signature serves for all, since a function ignores the arguments beyond its own. Clang passes one for each
// variable that a region shares.
#define FFTBOOK_EIGHT(T, a) T a##0, T a##1, T a##2, T a##3, T a##4, T a##5, T a##6, T a##7
#define FFTBOOK_WORDS(T) \
  FFTBOOK_EIGHT(T, a), FFTBOOK_EIGHT(T, b), FFTBOOK_EIGHT(T, c), FFTBOOK_EIGHT(T, d), FFTBOOK_EIGHT(T, e)
#define FFTBOOK_WRAP(function, wrapper, key)                               \
  [[gnu::weak]] Word real_##function(FFTBOOK_WORDS(Word)) asm(#function);  \
  Word __tsan_##function(FFTBOOK_WORDS(Word)) {                            \
    return wrapper(key, [&] { return real_##function(FFTBOOK_WORDS()); }); \
  }
FFTBOOK_RUNTIME_CALLS(FFTBOOK_WRAP)

#define FFTBOOK_CALLER __builtin_return_address(0)
#define FFTBOOK_HOOKS(size)                                                                                  \
  void __tsan_read##size(void* address) { note_access(FFTBOOK_CALLER, address, size, Use::read); }           \
  void __tsan_write##size(void* address) { note_access(FFTBOOK_CALLER, address, size, Use::write); }         \
  void __tsan_unaligned_read##size(void* address) { note_access(FFTBOOK_CALLER, address, size, Use::read); } \
  void __tsan_unaligned_write##size(void* address) { note_access(FFTBOOK_CALLER, address, size, Use::write); }
FFTBOOK_HOOKS(1)
FFTBOOK_HOOKS(2)
FFTBOOK_HOOKS(4)
FFTBOOK_HOOKS(8)
FFTBOOK_HOOKS(16)

void __tsan_read_range(void* address, std::size_t size) { note_access(FFTBOOK_CALLER, address, size, Use::read); }
void __tsan_write_range(void* address, std::size_t size) { note_access(FFTBOOK_CALLER, address, size, Use::write); }

// Given code is not instrumented. It says through these what it touches on behalf of the line that called it.
void __tsan_read_range_pc(const void* address, std::size_t size, const void* code) {
  note_access(code, address, size, Use::read);
}
void __tsan_write_range_pc(const void* address, std::size_t size, const void* code) {
  note_access(code, address, size, Use::write);
}

void* __tsan_memmove(void* to, const void* from, std::size_t size) {
  note_access(FFTBOOK_CALLER, from, size, Use::read);
  note_access(FFTBOOK_CALLER, to, size, Use::write);
  return std::memmove(to, from, size);
}

[[gnu::alias("__tsan_memmove")]] void* __tsan_memcpy(void* to, const void* from, std::size_t size);

void* __tsan_memset(void* to, int value, std::size_t size) {
  note_access(FFTBOOK_CALLER, to, size, Use::write);
  return std::memset(to, value, size);
}

#define FFTBOOK_WATCH(address, is_write, order) \
  const AtomicOperation operation(FFTBOOK_CALLER, address, sizeof(*address), is_write, order)
FFTBOOK_TSAN_ATOMICS(FFTBOOK_WATCH)

void __tsan_atomic_thread_fence(int /*order*/) {
  release(fence);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  acquire(fence);
}

void __tsan_func_entry(void* caller) { enter_function(caller, __builtin_frame_address(0)); }
void __tsan_func_exit(void* /*unused*/) { leave_function(); }

void __tsan_init() {}
void __tsan_atomic_signal_fence(int /*order*/) {}
void __tsan_vptr_read(void** /*address*/) {}
void __tsan_vptr_update(void** /*address*/, void* /*value*/) {}
}
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

}  // namespace fftbook::openmp
