/// @file
/// `CUDA_CHECK`, which turns an error code that is easy to ignore into an exception that is not.
#pragma once

#include <cuda_runtime.h>

namespace fftbook {

/// @throws Error with the call, its place and CUDA's reason, unless `status` is `cudaSuccess`.
void check_cuda(cudaError_t status, const char* call, const char* file, int line);

/// @throws Error that says how much memory is wanted and how much there is, unless `status`, which is that of an
/// allocation of `bytes` on the device, is `cudaSuccess`.
void check_cuda_allocation(cudaError_t status, size_t bytes);

/// The same as check_cuda(), for a `cufftResult`.
void check_cufft(int status, const char* call, const char* file, int line);

}  // namespace fftbook

/// Wrap each call of the CUDA runtime in this. A launch returns nothing, so follow it with
/// `CUDA_CHECK(cudaGetLastError())`.
#define CUDA_CHECK(call) ::fftbook::check_cuda((call), #call, __FILE__, __LINE__)

/// Wrap each call of cuFFT in this.
#define CUFFT_CHECK(call) ::fftbook::check_cufft((call), #call, __FILE__, __LINE__)
