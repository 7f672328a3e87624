#include "emulator/runtime/threads/fibers.hpp"

#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <emulated/local_arrays.hpp>
#include <utility>

#include "emulator/runtime/faults/faults.hpp"

namespace fftbook::emulator {

namespace context = boost::context;

struct Fiber {
  context::fiber self, caller;
  Address stack = 0;
  void (*function)(void*) = nullptr;  ///< Null once it has returned.
  void* data = nullptr;
  const detail::Fences* fences = nullptr;  ///< Its local arrays, while it is suspended.
  Fiber* next_idle = nullptr;
};

namespace {

Fiber* idle_fibers = nullptr;
Fiber* running_fiber = nullptr;

/// Fibers are never destroyed. That would unwind their stacks, and a kernel may call exit() while standing on one.
Fiber* make_fiber() {
  static std::size_t made = 0;
  auto* const fiber = new Fiber;
  context::protected_fixedsize_stack allocator(stack_bytes);
  context::stack_context stack;
  try {
    stack = allocator.allocate();
  } catch (const std::bad_alloc&) {
    machine_refuses(stack_bytes, "the stack of one more thread");
  }
  fiber->stack = address_of(stack.sp) - stack_bytes;
  // Tops that were all at the same place in a page would fight over a few lines of the cache.
  const std::size_t stagger = made++ % 16 * 256;
  const context::preallocated place(static_cast<char*>(stack.sp) - stagger, stack.size - stagger, stack);
  fiber->self =
      context::fiber(std::allocator_arg, place, allocator, [fiber](context::fiber&& caller) -> context::fiber {
        fiber->caller = std::move(caller);
        while (true) {
          fiber->function(fiber->data);
          fiber->function = nullptr;
          suspend_fiber();
        }
      });
  return fiber;
}

}  // namespace

Fiber* start_fiber(void (*function)(void*), void* data) {
  Fiber* const fiber = idle_fibers == nullptr ? make_fiber() : idle_fibers;
  idle_fibers = fiber->next_idle;
  fiber->function = function;
  fiber->data = data;
  return fiber;
}

bool resume_fiber(Fiber* fiber) {
  running_fiber = fiber;
  stack_start = fiber->stack;
  std::swap(detail::innermost_fences, fiber->fences);
  fiber->self = std::move(fiber->self).resume();
  std::swap(detail::innermost_fences, fiber->fences);
  if (fiber->function != nullptr) return false;
  fiber->next_idle = idle_fibers;
  idle_fibers = fiber;
  return true;
}

void suspend_fiber() {
  Fiber* const fiber = running_fiber;
  fiber->caller = std::move(fiber->caller).resume();
}

}  // namespace fftbook::emulator
