#include "emulator/runtime/api/device.hpp"

#include <cuda_runtime_api.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <map>
#include <string_view>

#include "emulator/runtime/faults/faults.hpp"
#include "emulator/runtime/races/ordering.hpp"
#include "emulator/runtime/threads/mode.hpp"

namespace fftbook::emulator {
namespace {

struct SharedOptIns : std::map<const void*, std::size_t> {};

/// Applies one `name=number`, and returns whether it made sense.
bool apply_setting(cudaDeviceProp& device, std::string_view setting) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string_view::npos) return false;
  std::size_t value = 0;
  const char* const end = setting.data() + setting.size();
  if (std::from_chars(setting.data() + equals + 1, end, value).ptr != end || value == 0) return false;

  const auto set = [&]<class Field>(std::string_view name, Field& field, std::size_t most) {
    if (name != setting.substr(0, equals) || value > most) return false;
    field = static_cast<Field>(value);
    return true;
  };
  return set("sharedMemPerBlock", device.sharedMemPerBlock, most_shared_bytes) ||
         set("sharedMemPerBlockOptin", device.sharedMemPerBlockOptin, most_shared_bytes) ||
         set("totalGlobalMem", device.totalGlobalMem, std::size_t{1} << 40) ||
         set("maxThreadsPerBlock", device.maxThreadsPerBlock, most_threads) ||
         set("multiProcessorCount", device.multiProcessorCount, 1024);
}

}  // namespace

cudaDeviceProp device_properties() {
  cudaDeviceProp device{.name = "FFT Workbook emulator",
                        .totalGlobalMem = std::size_t{2} << 30,
                        .totalConstMem = 64 << 10,
                        .sharedMemPerBlock = 48 << 10,
                        .sharedMemPerBlockOptin = 99 << 10,
                        .regsPerBlock = 65536,
                        .regsPerMultiprocessor = 65536,
                        .warpSize = warp_size,
                        .maxThreadsPerBlock = most_threads,
                        .maxThreadsPerMultiProcessor = 1536,
                        .maxBlocksPerMultiProcessor = 16,
                        .maxThreadsDim = {1024, 1024, 64},
                        .maxGridSize = {2147483647, 65535, 65535},
                        .major = 8,
                        .minor = 6,
                        .multiProcessorCount = 4,
                        .l2CacheSize = 2 << 20};
  const char* const variable = std::getenv("FFTBOOK_EMULATOR_DEVICE");
  for (std::string_view rest = variable == nullptr ? "" : variable; !rest.empty();) {
    const std::string_view setting = rest.substr(0, rest.find(','));
    rest.remove_prefix(std::min(rest.size(), setting.size() + 1));
    if (apply_setting(device, setting)) continue;
    report({"unsupported", fmt::format("The emulator does not support \"{}\" in FFTBOOK_EMULATOR_DEVICE. "
                                       "docs/emulator.md lists the settings.",
                                       setting)});
    stop_run();
  }
  device.sharedMemPerBlock = std::min(device.sharedMemPerBlock, device.sharedMemPerBlockOptin);
  device.sharedMemPerMultiprocessor = device.sharedMemPerBlockOptin + 1024;
  return device;
}

std::size_t dynamic_shared_limit(const void* kernel) {
  std::size_t limit = device_properties().sharedMemPerBlock;
  for (const auto& [other, bytes] : the<SharedOptIns>()) {
    if (other == kernel) return bytes;
    if (kernel == nullptr) limit = std::max(limit, bytes);
  }
  return limit;
}

}  // namespace fftbook::emulator

using namespace fftbook::emulator;

namespace {

cudaError_t answer(int* result, int value) {
  if (result == nullptr) return fail(cudaErrorInvalidValue);
  *result = value;
  return cudaSuccess;
}

}  // namespace

cudaError_t cudaGetDeviceCount(int* count) { return answer(count, 1); }
cudaError_t cudaGetDevice(int* device) { return answer(device, 0); }
cudaError_t cudaSetDevice(int device) { return device == 0 ? cudaSuccess : fail(cudaErrorInvalidDevice); }
cudaError_t cudaRuntimeGetVersion(int* version) { return answer(version, CUDART_VERSION); }
cudaError_t cudaDriverGetVersion(int* version) { return answer(version, CUDART_VERSION); }

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  if (properties == nullptr) return fail(cudaErrorInvalidValue);
  if (device != 0) return fail(cudaErrorInvalidDevice);
  *properties = device_properties();
  return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  if (device != 0) return fail(cudaErrorInvalidDevice);
  const cudaDeviceProp card = device_properties();
  const std::pair<cudaDeviceAttr, long long> attributes[] = {
      {cudaDevAttrMaxThreadsPerBlock, card.maxThreadsPerBlock},
      {cudaDevAttrMaxBlockDimX, card.maxThreadsDim[0]},
      {cudaDevAttrMaxBlockDimY, card.maxThreadsDim[1]},
      {cudaDevAttrMaxBlockDimZ, card.maxThreadsDim[2]},
      {cudaDevAttrMaxGridDimX, card.maxGridSize[0]},
      {cudaDevAttrMaxGridDimY, card.maxGridSize[1]},
      {cudaDevAttrMaxGridDimZ, card.maxGridSize[2]},
      {cudaDevAttrMaxSharedMemoryPerBlock, card.sharedMemPerBlock},
      {cudaDevAttrTotalConstantMemory, card.totalConstMem},
      {cudaDevAttrWarpSize, card.warpSize},
      {cudaDevAttrMaxRegistersPerBlock, card.regsPerBlock},
      {cudaDevAttrMultiProcessorCount, card.multiProcessorCount},
      {cudaDevAttrL2CacheSize, card.l2CacheSize},
      {cudaDevAttrMaxThreadsPerMultiProcessor, card.maxThreadsPerMultiProcessor},
      {cudaDevAttrComputeCapabilityMajor, card.major},
      {cudaDevAttrComputeCapabilityMinor, card.minor},
      {cudaDevAttrMaxSharedMemoryPerMultiprocessor, card.sharedMemPerMultiprocessor},
      {cudaDevAttrMaxSharedMemoryPerBlockOptin, card.sharedMemPerBlockOptin},
  };
  for (const auto& [known, number] : attributes) {
    if (known == attribute) return answer(value, static_cast<int>(number));
  }
  report_at_caller("unsupported", fmt::format("The emulator does not support device attribute {}.", int{attribute}));
  return fail(cudaErrorInvalidValue);
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
    return value >= -1 && value <= 100 ? cudaSuccess : fail(cudaErrorInvalidValue);
  }
  if (value < 0 || static_cast<std::size_t>(value) > device_properties().sharedMemPerBlockOptin) {
    return fail(cudaErrorInvalidValue);
  }
  the<SharedOptIns>()[kernel] = value;
  return cudaSuccess;
}

// A preference, which a card is free to ignore.
cudaError_t cudaFuncSetCacheConfig(const void* /*kernel*/, cudaFuncCache /*preference*/) { return cudaSuccess; }

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int threads,
                                                          std::size_t shared_bytes) {
  if (threads <= 0) return fail(cudaErrorInvalidValue);
  const cudaDeviceProp card = device_properties();
  if (threads > card.maxThreadsPerBlock || shared_bytes > dynamic_shared_limit(kernel)) return answer(blocks, 0);
  const int by_threads = card.maxThreadsPerMultiProcessor / ((threads + 31) / 32 * 32);
  const int by_memory = static_cast<int>(card.sharedMemPerMultiprocessor / (shared_bytes + 1024));
  return answer(blocks, std::min({card.maxBlocksPerMultiProcessor, by_threads, by_memory}));
}
