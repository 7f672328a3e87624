/// @file
/// Runs a worked example on the device.
#pragma once

#include "gpu/device_buffer.hpp"
#include "reference/transfer.hpp"

namespace fftbook {

/// What `call(in, out)` leaves in an array that is as long as `input`.
template <typename Call>
Signal through(const Signal& input, const Call& call) {
  const DeviceBuffer<float2> in(input.size()), out(input.size());
  in.upload(to_float2(input).data());
  call(in.data(), out.data());
  return download(out.data(), out.size());
}

}  // namespace fftbook
