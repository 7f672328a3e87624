/// @file
/// The card that the emulator claims to be.
#pragma once

#include <driver_types.h>

namespace fftbook::emulator {

/// More shared memory than any card gives a block.
inline constexpr std::size_t most_shared_bytes = 256 << 10;

/// A mid-range card, changed by any `name=number` pairs in the environment variable FFTBOOK_EMULATOR_DEVICE.
cudaDeviceProp device_properties();

/// The dynamic shared memory that a kernel may be launched with. Null stands for a kernel that cannot be told from
/// the others, and gets the most that any may.
std::size_t dynamic_shared_limit(const void* kernel);

}  // namespace fftbook::emulator
