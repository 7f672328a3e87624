/// @file
/// The same fluid as a user of cuFFT would write it, with kernels of its own between the transforms.
#pragma once

#include "25_gpu_flow/gpu_flow.hpp"
#include "gpu/cufft_plan.hpp"

namespace fftbook::ch25 {

/// `modes.n` is even.
inline Fluid::Nonlinear with_separate_kernels(Modes modes) {
  const auto field = std::make_shared<DeviceBuffer<float2>>(modes.n * modes.n);
  const auto plan = std::make_shared<CufftPlan>();
  CUFFT_CHECK(cufftPlan2d(plan->receive(), modes.n, modes.n, CUFFT_C2C));
  return [=](const float2* vorticity) {
    spread_velocity(modes, vorticity, field->data());
    CUFFT_CHECK(cufftExecC2C(plan->handle(), field->data(), field->data(), CUFFT_INVERSE));
    square_all(field->data(), modes.n * modes.n);
    CUFFT_CHECK(cufftExecC2C(plan->handle(), field->data(), field->data(), CUFFT_FORWARD));
    return Stresses{field->data(), true};
  };
}

}  // namespace fftbook::ch25
