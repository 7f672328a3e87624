/// @file
/// The calls by which compiled code starts its threads and puts them in order. The build includes this ahead of an
/// exercise whose races are to be found, where it sends each call to a wrapper in hooks.cpp.
#pragma once

// X(function, wrapper, what the wrapper needs to know, such as the lock). `a0` is the first argument. GCC's OpenMP
// calls the functions that begin with GOMP, and Clang's those that begin with __kmpc.
#define FFTBOOK_RUNTIME_CALLS(X)                               \
  X(GOMP_parallel, forking, 0)                                 \
  X(GOMP_parallel_loop_static, forking, 0)                     \
  X(GOMP_parallel_loop_dynamic, forking, 0)                    \
  X(GOMP_parallel_loop_guided, forking, 0)                     \
  X(GOMP_parallel_loop_runtime, forking, 0)                    \
  X(GOMP_parallel_loop_nonmonotonic_dynamic, forking, 0)       \
  X(GOMP_parallel_loop_nonmonotonic_guided, forking, 0)        \
  X(GOMP_parallel_loop_nonmonotonic_runtime, forking, 0)       \
  X(GOMP_parallel_loop_maybe_nonmonotonic_runtime, forking, 0) \
  X(GOMP_parallel_sections, forking, 0)                        \
  X(__kmpc_fork_call, forking, 0)                              \
  X(GOMP_barrier, at_barrier, 0)                               \
  X(GOMP_barrier_cancel, at_barrier, 0)                        \
  X(GOMP_loop_end, at_barrier, 0)                              \
  X(GOMP_loop_end_cancel, at_barrier, 0)                       \
  X(GOMP_sections_end, at_barrier, 0)                          \
  X(GOMP_sections_end_cancel, at_barrier, 0)                   \
  X(__kmpc_barrier, at_barrier, 0)                             \
  X(__kmpc_cancel_barrier, at_barrier, 0)                      \
  X(GOMP_critical_start, locking, critical_section)            \
  X(GOMP_critical_end, unlocking, critical_section)            \
  X(GOMP_critical_name_start, locking, a0)                     \
  X(GOMP_critical_name_end, unlocking, a0)                     \
  X(__kmpc_critical, locking, a2)                              \
  X(__kmpc_critical_with_hint, locking, a2)                    \
  X(__kmpc_end_critical, unlocking, a2)                        \
  X(GOMP_atomic_start, locking, atomic_section)                \
  X(GOMP_atomic_end, unlocking, atomic_section)                \
  X(GOMP_ordered_start, locking, ordered_section)              \
  X(GOMP_ordered_end, unlocking, ordered_section)              \
  X(__kmpc_ordered, locking, ordered_section)                  \
  X(__kmpc_end_ordered, unlocking, ordered_section)            \
  X(omp_set_lock, locking, a0)                                 \
  X(omp_test_lock, locking, a0)                                \
  X(omp_unset_lock, unlocking, a0)                             \
  X(omp_set_nest_lock, locking, a0)                            \
  X(omp_test_nest_lock, locking, a0)                           \
  X(omp_unset_nest_lock, unlocking, a0)                        \
  X(pthread_mutex_lock, locking, a0)                           \
  X(pthread_mutex_trylock, locking, a0)                        \
  X(pthread_mutex_unlock, unlocking, a0)                       \
  X(__cxa_guard_acquire, locking, a0)                          \
  X(__cxa_guard_release, unlocking, a0)                        \
  X(GOMP_task, making_task, a6)                                \
  X(GOMP_taskloop, running_tasks, 0)                           \
  X(GOMP_taskloop_ull, running_tasks, 0)                       \
  X(GOMP_taskwait, locking, finished_tasks)                    \
  X(GOMP_taskgroup_end, locking, finished_tasks)               \
  X(GOMP_single_copy_start, unfollowed, 0)                     \
  X(GOMP_doacross_wait, unfollowed, 0)                         \
  X(GOMP_doacross_ull_wait, unfollowed, 0)                     \
  X(__kmpc_copyprivate, unfollowed, 0)                         \
  X(__kmpc_doacross_wait, unfollowed, 0)                       \
  X(__kmpc_omp_task_alloc, unfollowed, 0)                      \
  X(__kmpc_reduce, unfollowed, 0)                              \
  X(__kmpc_reduce_nowait, unfollowed, 0)                       \
  X(pthread_once, unfollowed, 0)                               \
  X(pthread_rwlock_unlock, unfollowed, 0)                      \
  X(sem_post, unfollowed, 0)

#ifdef FFTBOOK_WATCH_THREADS
#define FFTBOOK_RENAME(function, ...) asm(".set " #function ", __tsan_" #function);
FFTBOOK_RUNTIME_CALLS(FFTBOOK_RENAME)
// Compilers leave block copies for the sanitizer's library to intercept.
FFTBOOK_RENAME(memcpy, )
FFTBOOK_RENAME(memmove, )
FFTBOOK_RENAME(memset, )
#undef FFTBOOK_RENAME
#endif
