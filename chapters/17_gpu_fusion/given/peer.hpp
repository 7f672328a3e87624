/// @file
/// What a fused convolution is checked against and timed against.
#pragma once

#include <memory>

#include "17_gpu_fusion/gpu_fusion.hpp"
#include "gpu/cufft_plan.hpp"
#include "reference/transfer.hpp"
#include "timing/instruments.hpp"

namespace fftbook::ch17 {

/// The error of `data.out` as the circular convolution of `data.in` with `filter`.
inline double convolution_error(const DeviceBatch& data, const Signal& filter) {
  const Signal spectrum = reference_transform(filter);
  return data.error_as([&](const Signal& input) {
    Signal bins = reference_transform(input);
    for (std::size_t k = 0; k < bins.size(); ++k) bins[k] *= spectrum[k];
    return reference_transform(bins, {.n = bins.size(), .direction = Direction::inverse});
  });
}

/// The same convolutions as a user of the library would do them: cuFFT, a kernel that multiplies, and cuFFT again.
inline std::function<void()> three_kernels(const DeviceBatch& data, const Convolution& plan) {
  const auto cufft = std::make_shared<CufftPlan>();
  CUFFT_CHECK(cufftPlan1d(cufft->receive(), data.n, CUFFT_C2C, data.batch));
  return [cufft, &data, &plan] {
    CUFFT_CHECK(cufftExecC2C(cufft->handle(), data.in.data(), data.out.data(), CUFFT_FORWARD));
    plan.convolver.multiply(data.out.data(), data.batch);
    CUFFT_CHECK(cufftExecC2C(cufft->handle(), data.out.data(), data.out.data(), CUFFT_INVERSE));
  };
}

inline DeviceTransform as_transform(const Convolution& plan) {
  return [&plan](const float2* in, float2* out, int /*n*/, int batch, Direction /*direction*/) {
    plan.execute(in, out, batch);
  };
}

inline DeviceTransform as_transform(const Bluestein& plan) {
  return [&plan](const float2* in, float2* out, int /*n*/, int batch, Direction direction) {
    plan.execute(in, out, batch, direction);
  };
}

}  // namespace fftbook::ch17
