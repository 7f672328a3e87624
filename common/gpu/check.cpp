#include "gpu/check.hpp"

#include <cufft.h>
#include <fmt/format.h>

#include "core/error.hpp"
#include "support/text.hpp"

namespace fftbook {
namespace {

[[noreturn]] void throw_failure(const std::string& reason, const char* call, const char* file, int line) {
  throw Error(fmt::format("{} failed at {}:{}: {}", call, split(file, '/').back(), line, reason));
}

/// cuFFT has no function that puts its codes into words.
std::string cufft_reason(int status) {
  switch (status) {
    case CUFFT_INVALID_PLAN:
      return "the plan was never made, or has been destroyed (CUFFT_INVALID_PLAN)";
    case CUFFT_ALLOC_FAILED:
      return "there is not enough memory for the plan (CUFFT_ALLOC_FAILED)";
    case CUFFT_INVALID_TYPE:
      return "the plan is for another type of transform (CUFFT_INVALID_TYPE)";
    case CUFFT_INVALID_VALUE:
      return "an argument makes no sense (CUFFT_INVALID_VALUE)";
    case CUFFT_EXEC_FAILED:
      return "the transform could not be run (CUFFT_EXEC_FAILED)";
    case CUFFT_INVALID_SIZE:
      return "a length, an embed or the batch is not allowed (CUFFT_INVALID_SIZE)";
    default:
      return fmt::format("cuFFT error {}", status);
  }
}

}  // namespace

void check_cuda(cudaError_t status, const char* call, const char* file, int line) {
  if (status == cudaSuccess) return;
  throw_failure(fmt::format("{} ({})", cudaGetErrorString(status), cudaGetErrorName(status)), call, file, line);
}

void check_cuda_allocation(cudaError_t status, size_t bytes) {
  if (status != cudaErrorMemoryAllocation) return check_cuda(status, "cudaMalloc", __FILE__, __LINE__);
  cudaGetLastError();  // Or the next launch would be blamed for it.
  std::size_t free = 0, total = 0;
  cudaMemGetInfo(&free, &total);
  throw Error(
      fmt::format("the GPU is out of memory: {} MiB more is needed, and {} MiB of its {} is free. Try a shorter "
                  "transform or a smaller batch.",
                  ((bytes - 1) >> 20) + 1, free >> 20, total >> 20));
}

void check_cufft(int status, const char* call, const char* file, int line) {
  if (status != CUFFT_SUCCESS) throw_failure(cufft_reason(status), call, file, line);
}

}  // namespace fftbook
