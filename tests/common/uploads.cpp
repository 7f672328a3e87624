// What is uploaded must be there for a stream that does not wait for the default one.

#include <doctest/doctest.h>

#include "emulator/inspect.hpp"
#include "reference/transfer.hpp"

// The emulator's cudaMemcpy always waits. CUDA's documentation lets a copy from pageable memory return as soon as it is
// staged, so the linker sends every call here, where it does.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" cudaError_t __wrap_cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  const cudaError_t status = cudaMemcpyAsync(to, from, bytes, kind, nullptr);
  return kind == cudaMemcpyDeviceToHost && status == cudaSuccess ? cudaStreamSynchronize(nullptr) : status;
}

namespace fftbook {

TEST_CASE("an upload has arrived when it returns, and so has a batch") {
  const float2 values[] = {{1, 2}, {3, 4}};
  const DeviceBuffer<float2> buffer(2);
  CUDA_CHECK(cudaMemcpy(buffer.data(), values, sizeof(values), cudaMemcpyHostToDevice));
  REQUIRE(emulator::pending_operations() == 1);

  buffer.upload(values);
  CHECK(emulator::pending_operations() == 0);
  const DeviceBatch batch(8, 2, 1);
  CHECK(emulator::pending_operations() == 0);
}

}  // namespace fftbook
