#include "emulator/runtime/memory/shared_memory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <emulated/groups_of_blocks.hpp>
#include <map>

#include "emulator/runtime/api/device.hpp"
#include "emulator/runtime/api/kernels.hpp"
#include "emulator/runtime/faults/findings.hpp"
#include "emulator/runtime/threads/mode.hpp"

namespace fftbook::emulator {

/// The regions of one shared array, by the rank of their block in its team.
struct Twins {
  std::size_t capacity = 0, bytes = capacity;
  const char* name = "";
  detail::Element element;
  std::vector<Region*> regions;
  bool is_at_file_scope =
      false;  ///< Its name was bound before any kernel ran, and so means the first region in every block.

  Region& of_rank(unsigned rank) {
    while (regions.size() <= rank) {
      const Unwatched unwatched;
      Region& region = allocate_region(Space::shared, capacity);
      region.twins = this;
      region.rank = regions.size();
      regions.push_back(&region);
      label(region);
    }
    return *regions[rank];
  }

  void label(Region& region) const {
    region.bytes = bytes;
    label_array(region, name, element);
  }

  void* for_running_block() {
    is_at_file_scope |= running_launch == nullptr;
    return of_rank(running_launch == nullptr ? 0 : running_rank).data;
  }
};

namespace {

struct SharedMemory {
  Twins dynamic{most_shared_bytes};
  std::vector<const Twins*> in_use;
  std::size_t static_bytes = 0;

  /// By rank, a use of that block's memory by another block since the team's last barrier.
  struct RemoteUse {
    const Site* site;
    uint3 thread, block;
    std::string deed;
  };
  std::map<unsigned, RemoteUse> remote_uses;
};

void check_shared_limits(std::size_t static_bytes) {
  const detail::Configuration& launch = running_launch->configuration;
  const cudaDeviceProp device = device_properties();
  note_static_shared(launch.kernel, static_bytes);
  const KernelSettings settings = settings_of(launch.kernel);
  const bool may_exceed = settings.opt_in && static_bytes <= device.sharedMemPerBlock;
  const std::size_t limit = may_exceed ? device.sharedMemPerBlockOptin : device.sharedMemPerBlock;
  if (static_bytes + launch.shared_bytes > limit) {
    report({"launch-limit",
            fmt::format("Kernel {} needs {} bytes of static and {} of dynamic shared memory, and the limit for the two "
                        "together is {}.",
                        launch.name, static_bytes, launch.shared_bytes, limit),
            launch.file, launch.line});
  } else if (launch.kernel != nullptr && may_exceed && static_bytes + *settings.opt_in > limit) {
    const SourceLine call = settings.opt_in_call.locate();
    report(
        {"launch-limit",
         fmt::format("On a GPU this request fails. It asks for {} bytes of dynamic shared memory for kernel {}, which "
                     "has {} of static, and the limit for the two together is {}.",
                     *settings.opt_in, launch.name, static_bytes, limit),
         call.file, call.line});
  }
}

void use_remote_array(const Site& site, const Region& array, Address address, Use use) {
  if (array.twins->is_at_file_scope) {
    found_at_site(
        "unsupported", site,
        "uses a __shared__ array that is declared outside every function, which the emulator does not support "
        "in a cluster or a cooperative launch.");
    stop_run();
  }
  const std::string deed =
      fmt::format("{} {}", verb(use), element_name(array, static_cast<std::ptrdiff_t>(address - array.start())));
  if (timeline.team_barrier != timeline.team_start) {
    the<SharedMemory>().remote_uses.try_emplace(array.rank,
                                                SharedMemory::RemoteUse{&site, thread_index, block_index, deed});
    return;
  }
  found_at_site("shared-race", site,
                deed + ", and that block may not have started. Every block must pass a cluster.sync() first.");
}

}  // namespace

void begin_shared_memory(std::size_t dynamic_bytes) {
  SharedMemory& shared = the<SharedMemory>();
  shared.dynamic.bytes = dynamic_bytes;
  for (Region* region : shared.dynamic.regions) region->bytes = dynamic_bytes;
  shared.in_use = {&shared.dynamic};
  shared.static_bytes = 0;
  shared.remote_uses.clear();
}

void use_shared_array(const Site& site, const Region& array, Address address, Use use) {
  if (array.rank != running_rank) use_remote_array(site, array, address, use);
  SharedMemory& shared = the<SharedMemory>();
  if (std::find(shared.in_use.begin(), shared.in_use.end(), array.twins) != shared.in_use.end()) return;
  shared.in_use.push_back(array.twins);
  check_shared_limits(shared.static_bytes += array.bytes);
}

void check_uses_of_exited_blocks(const std::vector<bool>& has_exited) {
  for (const auto& [rank, use] : std::exchange(the<SharedMemory>().remote_uses, {})) {
    if (!has_exited[rank]) continue;
    thread_index = use.thread;
    block_index = use.block;
    found_at_site(
        "shared-race", *use.site,
        use.deed + ", and that block may have exited by then. A cluster.sync() must follow the last such access.");
  }
}

bool is_dynamic_shared(const Region& region) { return region.twins == &the<SharedMemory>().dynamic; }

void* detail::static_shared(void** slot, const char* name, std::size_t bytes, Element element) {
  if (*slot == nullptr) *slot = new Twins{bytes, bytes, name, element};
  const Unwatched unwatched;
  return static_cast<Twins*>(*slot)->for_running_block();
}

void* detail::dynamic_shared(const char* name, Element element) {
  const Unwatched unwatched;
  Twins& dynamic = the<SharedMemory>().dynamic;
  if (dynamic.name != name || dynamic.element.bytes != element.bytes) {
    dynamic.name = name;
    dynamic.element = element;
    for (Region* region : dynamic.regions) dynamic.label(*region);
  }
  return dynamic.for_running_block();
}

void* detail::shared_of_rank(const volatile void* pointer, unsigned rank, Where where) {
  require_kernel("map_shared_rank", where);
  const Unwatched unwatched;
  const Region* const region = find_region(address_of(pointer));
  const auto blocks = volume(cluster_shape());
  if (region == nullptr || region->space != Space::shared) {
    found_at_call("wrong-memory-space", where, "gives map_shared_rank a pointer that is not to shared memory.");
    stop_run();
  }
  if (rank >= blocks) {
    found_at_call("out-of-bounds", where,
                  fmt::format("asks for the shared memory of rank {}, in a cluster of {}.", rank, blocks));
    stop_run();
  }
  return (blocks == 1 ? *region : region->twins->of_rank(rank)).data + (address_of(pointer) - region->start());
}

unsigned detail::rank_of_shared(const void* pointer) {
  const Unwatched unwatched;
  const Region* const region = find_region(address_of(pointer));
  return region == nullptr ? 0 : region->rank;
}

}  // namespace fftbook::emulator
