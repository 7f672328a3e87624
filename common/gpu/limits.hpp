/// @file
/// What the card at hand allows a block, and how a kernel asks for all of it.
#pragma once

#include <cstddef>

#include "gpu/check.hpp"

namespace fftbook {

struct CardLimits {
  std::size_t shared_bytes = 0;  ///< The most that a block can have, if its kernel asks.
  int threads = 0;               ///< The most in a block.
};

inline CardLimits card_limits() {
  int device = 0, shared_bytes = 0, threads = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&shared_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, device));
  CUDA_CHECK(cudaDeviceGetAttribute(&threads, cudaDevAttrMaxThreadsPerBlock, device));
  return {static_cast<std::size_t>(shared_bytes), threads};
}

/// Lets `kernel` be launched with `bytes` of shared memory. Without this, the most is 48 KB on every card.
template <typename Kernel>
void allow_shared_memory(Kernel* kernel, std::size_t bytes) {
  constexpr std::size_t without_asking = 48 << 10;
  if (bytes <= without_asking) return;
  CUDA_CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(bytes)));
}

}  // namespace fftbook
