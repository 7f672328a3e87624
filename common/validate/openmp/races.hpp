/// @file
/// Finds races between the threads of an OpenMP parallel region, whether or not they spoil the result.
///
/// Two accesses race if they touch the same memory from different threads, one of them writes, they are not both
/// atomic, and no barrier, lock or atomic flag puts them in order. The first race fails the step, with both lines.
///
/// ThreadSanitizer's own library will not do for this. It cannot see the barriers inside GCC's OpenMP, and it forgets
/// accesses at random. So hooks.cpp answers the calls that -fsanitize=thread makes, and passes them on to these.
#pragma once

#include <cstddef>
#include <cstdint>

namespace fftbook::openmp {

/// What threads synchronise on: the address of a lock or an atomic, or one of the constants below.
using Key = std::uintptr_t;
inline constexpr Key critical_section = 1, atomic_section = 2, ordered_section = 3, fence = 4, new_tasks = 5,
                     finished_tasks = 6, first_barrier = 7;

enum class Use { read, write, atomic_read, atomic_write };

/// Called before a parallel region starts its threads.
void begin_region();

/// `caller` is the function's return address, and `frame` lies just below its local variables.
void enter_function(const void* caller, const void* frame);
void leave_function();

/// `code` is a return address in the line that makes the access.
void note_access(const void* code, const volatile void* address, std::size_t size, Use use);

/// All that a thread did before it released a key comes before what another does after it acquires that key.
void release(Key key);
void acquire(Key key);

/// Whether the calling thread is waiting for a lock.
void set_blocked(bool is_blocked);

void arrive_at_barrier();
void leave_barrier();

/// From here on, any function of the region may be a task's.
void expect_tasks();

/// The region orders its threads in a way that is not modelled, so nothing more in it can be called a race.
void stop_following();

}  // namespace fftbook::openmp
