/// @file
/// Memory that frees itself: on the device, or pinned on the host.
#pragma once

#include <cstddef>
#include <span>
#include <utility>

#include "check.hpp"

namespace fftbook {

/// An array in the GPU's memory. It holds junk at first.
template <typename T>
class DeviceBuffer {
 public:
  explicit DeviceBuffer(std::size_t size) : size_(size) { check_cuda_allocation(cudaMalloc(&data_, bytes()), bytes()); }
  ~DeviceBuffer() { cudaFree(data_); }

  /// It cannot be copied. One that has been moved from is empty.
  DeviceBuffer(DeviceBuffer&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}
  DeviceBuffer& operator=(DeviceBuffer other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }

  /// A device pointer: hand it to kernels, but do not follow it on the host.
  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }

  /// Copies size() elements from the host, and waits until they have arrived, so that any stream may use them.
  void upload(const T* host) const {
    CUDA_CHECK(cudaMemcpy(data_, host, bytes(), cudaMemcpyHostToDevice));
    // From memory that is not pinned, cudaMemcpy may return while the last bytes are still on their way. The default
    // stream would wait for them, but a non-blocking stream would not.
    CUDA_CHECK(cudaStreamSynchronize(nullptr));
  }

  /// Waits for the kernels launched so far, then copies size() elements to the host.
  void download(T* host) const { CUDA_CHECK(cudaMemcpy(host, data_, bytes(), cudaMemcpyDeviceToHost)); }

 private:
  T* data_ = nullptr;
  std::size_t size_;
};

/// An array in host memory that the system may not move, so that the GPU can copy it directly and at full speed.
template <typename T>
class PinnedBuffer {
 public:
  explicit PinnedBuffer(std::size_t size) : size_(size) { CUDA_CHECK(cudaMallocHost(&data_, size * sizeof(T))); }
  ~PinnedBuffer() { cudaFreeHost(data_); }

  /// It cannot be copied. One that has been moved from is empty.
  PinnedBuffer(PinnedBuffer&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}
  PinnedBuffer& operator=(PinnedBuffer other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }

  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] std::span<T> span() const { return {data_, size_}; }

 private:
  T* data_ = nullptr;
  std::size_t size_;
};

}  // namespace fftbook
