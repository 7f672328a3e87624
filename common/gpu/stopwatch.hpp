/// @file
/// The GPU's own clock.
#pragma once

#include <algorithm>
#include <memory>

#include "gpu/check.hpp"

namespace fftbook {

/// A mark in the default stream. The GPU notes the time when it gets there.
inline auto record_event() {
  cudaEvent_t event = nullptr;
  CUDA_CHECK(cudaEventCreate(&event));
  std::unique_ptr<CUevent_st, decltype(&cudaEventDestroy)> owner(event, cudaEventDestroy);
  CUDA_CHECK(cudaEventRecord(event));
  return owner;
}

/// How long the GPU takes over what `work` launches on the default stream. It waits for that.
template <typename Work>
double device_seconds(const Work& work) {
  const auto start = record_event();
  work();
  const auto stop = record_event();
  CUDA_CHECK(cudaEventSynchronize(stop.get()));
  float milliseconds = 0;
  CUDA_CHECK(cudaEventElapsedTime(&milliseconds, start.get(), stop.get()));
  return 1e-3 * milliseconds;
}

/// The least of three timings of `work`, which launches on the default stream.
template <typename Work>
double best_seconds(const Work& work) {
  work();
  return std::min({device_seconds(work), device_seconds(work), device_seconds(work)});
}

}  // namespace fftbook
