/// @file
/// How tests call a function that takes device pointers.
///
/// Outputs are poisoned first. A CUDA error fails the step, as does a changed input or a write beside an array.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "gpu/device.hpp"
#include "reference/transfer.hpp"
#include "reference/transform.hpp"

namespace fftbook {

using Floats = std::vector<float>;

/// Real and imaginary parts in turn, and back.
Floats interleaved(const Signal& signal);
Signal paired(const Floats& floats);

/// Runs `call` and waits for the device. Returns false, having failed the step, if CUDA reports an error.
bool succeeds_on_device(const std::function<void()>& call);

Floats call_on_floats(const Floats& input, std::size_t outputs,
                      const std::function<void(const float* in, float* out)>& call);
Signal call_on_device(const Signal& input, std::size_t outputs,
                      const std::function<void(const float2* in, float2* out)>& call);
Signal call_on_device(const Signal& input, std::size_t outputs,
                      const std::function<void(const double2* in, double2* out)>& call);
Signal call_in_place(const Signal& data, const std::function<void(float2* data)>& call);

/// `function` in the form that checks and diagnoses work with.
template <typename Point = float2>
Transform on_device(const std::string& name, Method method, const std::type_identity_t<TransformOf<Point>>& function) {
  return {name, method, BatchOf<Point>::precision, [function](const Signal& input, const Shape& shape) {
            return call_on_device(input, input.size(), [&](const Point* in, Point* out) {
              function(in, out, static_cast<int>(shape.n), static_cast<int>(shape.batch), shape.direction);
            });
          }};
}

/// In a full test on a card that has the room, `function` makes what `right` does of each input, in a batch of over 2³¹
/// elements. Anywhere else there is nothing to check.
bool takes_huge_batch(const std::string& name, const DeviceTransform& function, int n,
                      const std::function<Signal(const Signal&)>& right = nullptr);

}  // namespace fftbook
