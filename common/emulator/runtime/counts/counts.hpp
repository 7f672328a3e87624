/// @file
/// Adds up what kernels do while count() or trace_svg() is running.
#pragma once

#include <emulated/synchronise.hpp>

#include "emulator/inspect.hpp"
#include "emulator/runtime/memory/sites.hpp"

namespace fftbook::emulator {

/// Grouping accesses into requests doubles the cost of a kernel, so it is done only while somebody is asking.
inline bool counting = false;

void count_launch(const std::string& kernel, std::uint64_t threads);
void count_library_call(const std::string& call);

// These two belong to the latest launch.
void count_barrier(detail::Where where);
void count_requests(const Site& site, const Counts& counts);

Counts& operator+=(Counts& sum, const Counts& more);

}  // namespace fftbook::emulator
