#include "emulator/runtime/memory/bulk.hpp"

#include <fmt/format.h>

#include <cstring>

#include "emulator/runtime/api/queue.hpp"
#include "emulator/runtime/counts/sampling.hpp"
#include "emulator/runtime/faults/faults.hpp"
#include "emulator/runtime/faults/findings.hpp"

namespace fftbook::emulator {

Region* require_device_memory(const char* call, const char* role, const void* pointer, std::size_t bytes) {
  const Address address = address_of(pointer);
  Region* const region = find_region(address);
  if (region == nullptr) {
    report_at_caller("wrong-memory-space", fmt::format("{} needs device memory as its {}, but is given a {} pointer.",
                                                       call, role, pointer == nullptr ? "null" : "host"));
  } else if (region->released) {
    report_at_caller("out-of-bounds", fmt::format("The {} of {} has been freed.", role, call));
  } else if (!region->holds(address, bytes)) {
    report_at_caller("out-of-bounds",
                     fmt::format("The {} of {} spans {} bytes from byte {} of an allocation that has only {}.", role,
                                 call, bytes, static_cast<std::ptrdiff_t>(address - region->start()), region->bytes));
  } else {
    return region;
  }
  return nullptr;
}

bool is_device_pointer(const void* pointer) {
  const Region* const region = find_region(address_of(pointer));
  return region != nullptr && !region->host_may_touch();
}

void report_at_operation(const char* id, const std::string& message, int other_line) {
  const SourceLine where = running_operation().origin.locate();
  report({id, message, where.file, where.line, other_line});
}

bool still_allocated(const Region& region) {
  if (region.freed) {
    report_at_operation("missing-sync", running_operation().name + " uses memory that another stream has freed.");
  }
  return !region.freed;
}

void bulk_access(Region& region, const void* pointer, std::size_t bytes, Use use) {
  const std::size_t offset = address_of(pointer) - region.start();
  if (region.is_sparse) return use == Use::write ? mark_known(region, offset, bytes) : void();
  if (use == Use::write && region.initialised != nullptr) std::memset(region.initialised + offset, 1, bytes);
  if (!streams_in_use()) return;
  // Reporting is slow, and the next million words would say the same.
  static Clock reported = 0;
  shadow_access(region, offset, bytes, use, 0, [&](std::size_t /*offset*/, Mark mark, Use earlier) {
    if (reported == timeline.operation_start) return;
    reported = timeline.operation_start;
    const Episode& rival = *rival_of(mark);
    report_at_operation(
        "missing-sync",
        fmt::format("{} {} memory {}", running_operation().name, verb(use), stream_clash(rival, earlier)),
        rival.origin.locate().line);
  });
}

}  // namespace fftbook::emulator
