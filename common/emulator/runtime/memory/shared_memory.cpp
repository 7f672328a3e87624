#include "emulator/runtime/memory/shared_memory.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/runtime/api/device.hpp"
#include "emulator/runtime/faults/faults.hpp"
#include "emulator/runtime/threads/grid.hpp"
#include "emulator/runtime/threads/mode.hpp"

namespace fftbook::emulator {
namespace {

struct SharedMemory {
  Region& dynamic = allocate_region(Space::shared, most_shared_bytes);
  const char* dynamic_name = nullptr;
  std::vector<const Region*> in_use;
  std::size_t static_bytes = 0;
};

}  // namespace

void begin_shared_memory(std::size_t dynamic_bytes) {
  SharedMemory& shared = the<SharedMemory>();
  shared.dynamic.bytes = dynamic_bytes;
  shared.dynamic_name = nullptr;
  shared.in_use = {&shared.dynamic};
  shared.static_bytes = 0;
}

void use_shared_array(const Region& array) {
  SharedMemory& shared = the<SharedMemory>();
  if (std::find(shared.in_use.begin(), shared.in_use.end(), &array) != shared.in_use.end()) return;
  const Unwatched unwatched;
  shared.in_use.push_back(&array);
  shared.static_bytes += array.bytes;

  const detail::Configuration& launch = running_launch->configuration;
  const cudaDeviceProp device = device_properties();
  const bool opted_in = dynamic_shared_limit(launch.kernel) != device.sharedMemPerBlock;
  const bool may_exceed = opted_in && shared.static_bytes <= device.sharedMemPerBlock;
  const std::size_t limit = may_exceed ? device.sharedMemPerBlockOptin : device.sharedMemPerBlock;
  if (shared.static_bytes + launch.shared_bytes <= limit) return;
  report({"launch-limit",
          fmt::format("Kernel {} needs {} bytes of static and {} of dynamic shared memory, and the limit for the two "
                      "together is {}.",
                      launch.name, shared.static_bytes, launch.shared_bytes, limit),
          launch.file, launch.line});
}

bool is_dynamic_shared(const Region& region) { return &region == &the<SharedMemory>().dynamic; }

void* detail::static_shared(void** slot, const char* name, std::size_t bytes, Element element) {
  if (*slot != nullptr) return *slot;
  const Unwatched unwatched;
  Region& region = allocate_region(Space::shared, bytes);
  label_array(region, name, element);
  return *slot = region.data;
}

void* detail::dynamic_shared(const char* name, Element element) {
  const Unwatched unwatched;
  SharedMemory& shared = the<SharedMemory>();
  if (shared.dynamic_name != name) label_array(shared.dynamic, name, element);
  shared.dynamic_name = name;
  return shared.dynamic.data;
}

}  // namespace fftbook::emulator
