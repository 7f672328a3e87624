/// @file
/// The words by which ./fftbook knows the rewriter's messages among the compiler's.
#pragma once

namespace fftbook::rewrite {

/// In an error, before the name of valid CUDA that the emulator cannot run.
inline constexpr char unsupported_words[] = "the emulator does not support ";

/// In a warning, before the reason why a pass in the emulator does not show that the file is right on a card.
inline constexpr char doubt_words[] = "needs a card: ";

/// In a warning of deprecation, which is how the compiler reports a call that nvcc would refuse.
inline constexpr char device_only_words[] =
    "is a __device__ function, which host code cannot call. Mark it __host__ __device__ if both sides need it.";

}  // namespace fftbook::rewrite
