/// @file
/// Judges the accesses that fall outside the memory that their code may use.
#pragma once

#include "emulator/runtime/memory/sites.hpp"
#include "emulator/runtime/races/shadow.hpp"

namespace fftbook::emulator {

/// Points the site's memo at the memory that a kernel's access is in. If that is no place for a kernel, it reports
/// the fault and returns false, or stops the run where going on would crash.
bool resolve_access(Site& site, Address address, std::size_t bytes, Use use);

/// Reports an access that a GPU would refuse for its alignment, and stops the run.
[[noreturn]] void found_misaligned(const Site& site, Address address, std::size_t bytes, Use use);

/// Reports that host code touches device memory.
void found_host_access(const void* code, const Region& region, Use use);

}  // namespace fftbook::emulator
