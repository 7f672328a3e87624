/// @file
/// Macros for code whose values must stay in registers.
#pragma once

#ifdef FFTBOOK_EMULATED
// The emulator has no registers to keep values in, and each copy would take seconds to compile.
#define FFTBOOK_INLINE inline
#elif defined(__CUDACC__)
#define FFTBOOK_INLINE __host__ __device__ __forceinline__
#elif defined(FFTBOOK_CHECKED)
// Under the sanitizers nothing stays in registers, and each copy would take seconds to compile.
#define FFTBOOK_INLINE inline
#else
/// Makes the compiler copy a function's body into each caller. Left to itself, it would call a long butterfly, and
/// pass every value through memory.
#define FFTBOOK_INLINE [[gnu::always_inline]] inline
#endif

/// The same, for a function that only kernels call.
#ifdef FFTBOOK_EMULATED
#define FFTBOOK_IN_REGISTERS [[gnu::noinline]] __device__ inline
#else
#define FFTBOOK_IN_REGISTERS __device__ __forceinline__
#endif

/// Before a loop whose count is a constant: write every turn of it out. An array can live in registers only when each
/// of its indices is known to the compiler.
#ifdef __CUDACC__
#define FFTBOOK_UNROLL _Pragma("unroll")
#elif defined(FFTBOOK_CHECKED)
#define FFTBOOK_UNROLL
#else
#define FFTBOOK_UNROLL _Pragma("GCC unroll 32")
#endif

/// Before a loop in a kernel: write out `turns` turns of it at a time, and no more.
#if defined(__CUDACC__) && !defined(FFTBOOK_EMULATED)
#define FFTBOOK_PRAGMA(words) _Pragma(#words)
#define FFTBOOK_UNROLL_BY(turns) FFTBOOK_PRAGMA(unroll(turns))
#else
#define FFTBOOK_UNROLL_BY(turns)
#endif
