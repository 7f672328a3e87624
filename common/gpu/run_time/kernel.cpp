#include "gpu/run_time/kernel.hpp"

#include <cuda.h>

#include <algorithm>
#include <memory>

#include "core/error.hpp"
#include "gpu/check.hpp"
#include "gpu/run_time/cache.hpp"
#include "gpu/run_time/side_by_side.hpp"

namespace fftbook {
namespace {

/// A function of the driver. A program that linked to the driver could not even start on a machine with no card.
template <typename Function>
Function* driver_function(const char* name) {
  void* address = nullptr;
#if CUDART_VERSION >= 12050
  CUDA_CHECK(cudaGetDriverEntryPointByVersion(name, &address, 12000, cudaEnableLegacyStream));
#else
  CUDA_CHECK(cudaGetDriverEntryPoint(name, &address, cudaEnableLegacyStream));
#endif
  if (address == nullptr) throw Error(std::string("this NVIDIA driver is too old to have ") + name);
  return reinterpret_cast<Function*>(address);
}

#define FFTBOOK_DRIVER(name) driver_function<decltype(name)>(#name)

void check_driver(CUresult status, const std::string& action) {
  if (status == CUDA_SUCCESS) return;
  const char* reason = "an unknown error";
  FFTBOOK_DRIVER(cuGetErrorString)(status, &reason);
  throw Error("the GPU could not " + action + ": " + reason);
}

int current_device() {
  int device = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  return device;
}

}  // namespace

int card_architecture() {
  int major = 0, minor = 0;
  CUDA_CHECK(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, current_device()));
  CUDA_CHECK(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, current_device()));
  return 10 * major + minor;
}

void precompile_kernels(const std::vector<KernelSource>& sources) {
  const KernelCache cache;
  if (cache.folder.empty()) return;
  const int architecture = card_architecture();
  side_by_side(sources.size(), [&](std::size_t i) { static_cast<void>(cache.get(sources[i], architecture)); });
}

Launcher load_kernel(const KernelSource& source, dim3 threads, std::size_t shared_bytes, std::size_t carve_out) {
  const CompiledKernel kernel = KernelCache().get(source, card_architecture());
  const int device = current_device();
  CUDA_CHECK(cudaSetDevice(device));  // That gives this thread a context, which the driver's functions do not do.
  CUmodule loaded = nullptr;
  check_driver(FFTBOOK_DRIVER(cuModuleLoadData)(&loaded, kernel.code.c_str()), "load a kernel");
  const std::shared_ptr<CUmod_st> owner(loaded, [unload = FFTBOOK_DRIVER(cuModuleUnload)](CUmodule module) {
    cudaDeviceSynchronize();  // A launch may still be running.
    unload(module);
  });
  CUfunction function = nullptr;
  check_driver(FFTBOOK_DRIVER(cuModuleGetFunction)(&function, loaded, kernel.symbol.c_str()), "find a kernel");
  const auto bytes = static_cast<int>(shared_bytes);
  const auto set = FFTBOOK_DRIVER(cuFuncSetAttribute);
  check_driver(set(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, bytes),
               "give a block " + std::to_string(bytes) + " bytes of shared memory");
  if (carve_out > 0) {
    int most = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerMultiprocessor, device));
    const int percent = std::min(100, static_cast<int>(100 * carve_out / most));
    check_driver(set(function, CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT, percent), "divide its cache");
  }
  return [=, owner = owner, launch = FFTBOOK_DRIVER(cuLaunchKernel)](unsigned blocks, cudaStream_t stream,
                                                                     void** arguments) {
    if (current_device() != device) throw Error("a plan must be used on the device that it was made on");
    CUDA_CHECK(cudaSetDevice(device));
    check_driver(launch(function, blocks, 1, 1, threads.x, threads.y, threads.z, bytes, stream, arguments, nullptr),
                 "launch a kernel");
  };
}

}  // namespace fftbook
