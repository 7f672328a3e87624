/// @file
/// The Poisson solver and the fluid, which launch chapter 24's kernel with the exercise's ends.
#pragma once

#include "25_gpu_flow/given/axes.cuh"
#include "gpu/grid.hpp"

namespace fftbook::ch25 {

template <typename Ends>
SharedKernel<Ends> required_kernel(int n) {
  if (const auto kernel = n >= 4 ? kernel_for<Ends>(n) : nullptr) return kernel;
  throw Error(
      "there is no kernel for a grid with a side of " + std::to_string(n) +
      (FFTBOOK_HAS_NVRTC
           ? ". It must be at least 4, and fit a tile of this card. A fluid's may have no prime factor above 31."
           : ". With no GPU or no NVRTC, it must be one of the lengths in given/fixed.cuh."));
}

struct Poisson::Parts {
  int n;
  SharedKernel<InverseLaplacian> columns = required_kernel<InverseLaplacian>(n);
  SharedKernel<Lines<float2>> rows = required_kernel<Lines<float2>>(n);
  Plan<float2> back{Lengths(2, n)};
};

Poisson::Poisson(int n) : parts_(std::make_shared<Parts>(Parts{n})) {}

void Poisson::solve(const float2* f, float2* u, cudaStream_t stream) const {
  const int n = parts_->n;
  parts_->rows->run({{f, u, {}, {}}}, n, stream);
  parts_->columns->run({u, n}, n, stream);
  parts_->back.execute(u, u, Direction::inverse, stream);
}

struct Advection::Parts {
  int n;
  SharedKernel<KeptRows> square = required_kernel<KeptRows>(n);
  SharedKernel<Velocity> velocity = required_kernel<Velocity>(n);
  SharedKernel<Stress> stress = required_kernel<Stress>(n);
};

Advection::Advection(int n) : modes(modes_for(n)), parts_(std::make_shared<Parts>(Parts{n})) {}

void Advection::velocity(const float2* vorticity, float2* lines, cudaStream_t stream) const {
  parts_->velocity->run({vorticity, lines, modes}, modes.side(), stream);
}

void Advection::product(float2* lines, float2* result, cudaStream_t stream) const {
  parts_->square->run({lines, modes}, modes.n, stream);
  parts_->stress->run({lines, result, modes}, modes.side(), stream);
}

/// The arrays of a step. Each of its four stages leaves in `trial` the vorticity for the next, and adds to `sum`.
struct RungeKutta {
  float2 *state, *trial, *sum;
  float dt, viscosity;
};

/// A thread does a wave and its opposite, whose amplitude in a real field is the conjugate.
__global__ void stage_kernel(Modes modes, Stresses stresses, RungeKutta step, int stage) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x, opposite = modes.count() - 1 - i;
  if (i > opposite) return;
  const int kx = i % modes.side() - modes.greatest, ky = i / modes.side() - modes.greatest, n = modes.n;
  float2 g, g_opposite;
  if (stresses.is_whole_transform) {
    const float2 factor = float2{1.0f * (ky * ky - kx * kx), 2.0f * kx * ky} * (1 / static_cast<float>(n * n));
    g = factor * stresses.values[bin_of(ky, n) * n + bin_of(kx, n)];
    g_opposite = factor * stresses.values[bin_of(-ky, n) * n + bin_of(-kx, n)];
  } else {
    g = stresses.values[i];
    g_opposite = stresses.values[opposite];
  }
  // The vorticity changes at the rate −Im(G)/2. Over half a step, the viscosity alone multiplies this wave by `decay`.
  const float2 change = float2{0, step.dt / 4} * (g - conjugate(g_opposite));
  const float decay = expf(-step.viscosity * step.dt / 2 * static_cast<float>(kx * kx + ky * ky));
  float2 next;
  if (stage == 0) {
    next = decay * (step.state[i] + 0.5f * change);
    step.sum[i] = decay * (step.state[i] + (1.0f / 6) * change);
  } else if (stage == 1) {
    next = decay * step.state[i] + 0.5f * change;
    step.sum[i] = step.sum[i] + (1.0f / 3) * change;
  } else if (stage == 2) {
    next = decay * (decay * step.state[i] + change);
    step.sum[i] = decay * (step.sum[i] + (1.0f / 3) * change);
  } else {
    next = step.sum[i] + (1.0f / 6) * change;
  }
  float2* const result = stage == 3 ? step.state : step.trial;
  result[opposite] = conjugate(next);
  result[i] = next;
}

inline Fluid::Nonlinear fused_nonlinear(Modes modes) {
  const auto lines = std::make_shared<DeviceBuffer<float2>>(modes.side() * modes.n);
  const auto result = std::make_shared<DeviceBuffer<float2>>(modes.count());
  return [=, advection = Advection(modes.n)](const float2* vorticity) {
    advection.velocity(vorticity, lines->data());
    advection.product(lines->data(), result->data());
    return Stresses{result->data()};
  };
}

Fluid::Fluid(Modes its_modes, std::span<const Complex> vorticity, double viscosity, Nonlinear nonlinear)
    : modes(its_modes),
      viscosity_(static_cast<float>(viscosity)),
      nonlinear_(nonlinear ? std::move(nonlinear) : fused_nonlinear(modes)),
      state_(modes.count()),
      trial_(modes.count()),
      sum_(modes.count() / 2 + 1) {
  if (!(viscosity >= 0)) throw Error("the viscosity must be at least 0");
  if (vorticity.size() != state_.size()) throw Error("the vorticity must have an amplitude for each wave that is kept");
  std::vector<float2> rounded;
  for (const Complex value : vorticity)
    rounded.push_back({static_cast<float>(value.real()), static_cast<float>(value.imag())});
  state_.upload(rounded.data());
}

void Fluid::step(double dt) const {
  const RungeKutta arrays{state_.data(), trial_.data(), sum_.data(), static_cast<float>(dt), viscosity_};
  for (int stage = 0; stage < 4; ++stage) {
    const Stresses stresses = nonlinear_(stage == 0 ? arrays.state : arrays.trial);
    stage_kernel<<<blocks_for(modes.count() / 2 + 1), block_size>>>(modes, stresses, arrays, stage);
  }
  CUDA_CHECK(cudaGetLastError());
}

std::vector<Complex> Fluid::vorticity() const {
  std::vector<float2> rounded(state_.size());
  state_.download(rounded.data());
  std::vector<Complex> amplitudes;
  amplitudes.reserve(rounded.size());
  for (const float2 value : rounded) amplitudes.emplace_back(value.x, value.y);
  return amplitudes;
}

__global__ void spread_kernel(Velocity velocity, float4* field) {
  const int n = velocity.modes.n, c = 2 * (blockIdx.x * blockDim.x + threadIdx.x), ky = wavenumber(blockIdx.y, n);
  if (c >= n) return;
  float2 a{0, 0}, b{0, 0};
  if (velocity.modes.keeps(ky))
    a = velocity.amplitude(wavenumber(c, n), ky), b = velocity.amplitude(wavenumber(c + 1, n), ky);
  field[(blockIdx.y * n + c) / 2] = {a.x, a.y, b.x, b.y};
}

void spread_velocity(Modes modes, const float2* vorticity, float2* field) {
  spread_kernel<<<dim3(blocks_for(modes.n / 2), modes.n), block_size>>>({vorticity, nullptr, modes},
                                                                        reinterpret_cast<float4*>(field));
}

__global__ void square_kernel(float4* pairs, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  const float4 a = pairs[i];
  pairs[i] = {a.x * a.x - a.y * a.y, 2 * a.x * a.y, a.z * a.z - a.w * a.w, 2 * a.z * a.w};
}

void square_all(float2* values, int count) {
  square_kernel<<<blocks_for(count / 2), block_size>>>(reinterpret_cast<float4*>(values), count / 2);
}

}  // namespace fftbook::ch25
