#include "gpu/device.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "core/error.hpp"
#include "core/todo.hpp"

namespace fftbook {

double start_device() {
  const auto start = std::chrono::steady_clock::now();
  // The runtime starts on its first call, and this is the one that does nothing else.
  const cudaError_t status = cudaFree(nullptr);
  if (status != cudaSuccess) {
    throw Error(fmt::format("CUDA cannot use a GPU here: {}. Run ./fftbook doctor.", cudaGetErrorString(status)));
  }
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::string device_name() {
  cudaDeviceProp properties{};
  CUDA_CHECK(cudaGetDeviceProperties(&properties, 0));
  return properties.name;
}

void finish() {
  const cudaError_t launching = cudaGetLastError();
  const cudaError_t running = cudaDeviceSynchronize();
  collect_device_gaps();
  if (launching != cudaSuccess || running != cudaSuccess) {
    const cudaError_t status = running != cudaSuccess ? running : launching;
    throw Error(
        fmt::format("a CUDA call or a kernel failed: {} ({})", cudaGetErrorString(status), cudaGetErrorName(status)));
  }
}

std::size_t free_device_bytes() {
  std::size_t free = 0;
  std::size_t total = 0;
  CUDA_CHECK(cudaMemGetInfo(&free, &total));
  return free;
}

int batch_filling(std::size_t bytes, std::size_t n, std::size_t point_bytes) {
  return static_cast<int>(std::max<std::size_t>(1, std::min(bytes, free_device_bytes() / 4) / (n * point_bytes)));
}

}  // namespace fftbook
