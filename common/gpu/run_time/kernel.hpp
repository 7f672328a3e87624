/// @file
/// A kernel that is compiled while the program runs, and loaded on the current device.
#pragma once

#include <cuda_runtime.h>

#include <functional>

#include "gpu/run_time/source.hpp"

namespace fftbook {

/// Launches a kernel, and does not wait for it. `arguments` has the address of each of its arguments.
using Launcher = std::function<void(unsigned blocks, cudaStream_t stream, void** arguments)>;

/// Takes the kernel from the cache on disk, or compiles it. It stays loaded until the last copy of the result is gone.
/// @param source the kernel.
/// @param threads in a block.
/// @param shared_bytes for a block.
/// @param carve_out the bytes of each multiprocessor to set aside as shared memory. The rest is its L1 cache. With 0,
/// the driver takes all that the blocks could use.
/// @throws Error if it does not compile, or the card cannot run such a block.
Launcher load_kernel(const KernelSource& source, dim3 threads, std::size_t shared_bytes, std::size_t carve_out = 0);

/// Puts kernels in the cache on disk, several at a time, so that load_kernel() will find them there.
void precompile_kernels(const std::vector<KernelSource>& sources);

/// The compute capability of the current device, such as 90.
int card_architecture();

}  // namespace fftbook
