/// @file
/// The checks that the GPU's plans add to those of plans/arguments.hpp.
#pragma once

#include "gpu/check.hpp"
#include "plans/arguments.hpp"

namespace fftbook::cuda {

using library::parts_of;
using library::refuse;

/// The elements in `batch` arrays of `shape`.
inline std::size_t checked_size(const Lengths& shape, std::size_t batch) {
  const std::size_t size = library::checked_size(shape, batch);
  for (const std::size_t n : shape) {
    if (n > (is_smooth(n, 31) ? 1U << 30 : 1U << 29)) {
      refuse("the GPU's plans take lengths up to 2^29, or 2^30 with no prime factor above 31, not " +
             std::to_string(n));
    }
  }
  return size;
}

/// An array of reals is read in pairs, so it too must be aligned as a `Point` is.
template <typename Point>
void check_pointer(const std::string& name, const void* pointer) {
  cudaPointerAttributes attributes{};
  if (pointer != nullptr) CUDA_CHECK(cudaPointerGetAttributes(&attributes, pointer));
  if (attributes.type == cudaMemoryTypeUnregistered) refuse("the " + name + " is not memory that the GPU can reach");
  if (reinterpret_cast<std::uintptr_t>(pointer) % alignof(Point) != 0) {
    refuse("the " + name + " is not aligned to " + std::to_string(alignof(Point)) + " bytes");
  }
}

}  // namespace fftbook::cuda
