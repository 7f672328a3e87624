/// @file
/// The ends of the Poisson solver's kernel and of the fluid's. given/modes.hpp describes their grid.
#pragma once

#include "25_gpu_flow/given/ends.cuh"
#include "25_gpu_flow/given/modes.hpp"

namespace fftbook::ch25 {

/// Ends that transform the columns of a square, where the rows have been transformed already. They store the spectrum
/// of the u whose Laplacian has the spectrum that the transform gives, and whose mean is zero.
struct InverseLaplacian {
  static constexpr Lanes load_lanes = Lanes::across, store_lanes = Lanes::across;

  float2* data;
  int n;

  __device__ float2 load(std::int64_t c, int r) const { return (data + c)[r * n]; }
  __device__ void store(std::int64_t c, int r, float2 bin) const;
};

// The fluid's three kernels pass their results on in `lines`. It has one row of n elements for each ky that is kept,
// from −K up, and along that row runs x.

/// The first kernel's ends. FFT number ky + K is an inverse transform along x, with no division.
struct Velocity {
  static constexpr Lanes load_lanes = Lanes::along, store_lanes = Lanes::along;

  const float2* vorticity;
  float2* lines;
  Modes modes;

  /// The amplitude of the wave (kx, ky) in u + iv. It is zero if that wave is not kept.
  __device__ float2 amplitude(int kx, int ky) const;

  __device__ float2 load(std::int64_t line, int i) const {
    return conjugate(amplitude(wavenumber(i, modes.n), static_cast<int>(line) - modes.greatest));
  }
  __device__ void store(std::int64_t line, int c, float2 value) const {
    (lines + line * modes.n)[c] = conjugate(value);
  }
};

/// The second kernel's ends, for the columns of `lines`. Each stands for all n wavenumbers ky, most of them zero.
struct KeptRows {
  static constexpr Lanes load_lanes = Lanes::across, store_lanes = Lanes::across;

  float2* lines;
  Modes modes;

  __device__ float2 load(std::int64_t c, int i) const {
    const int ky = wavenumber(i, modes.n);
    return modes.keeps(ky) ? (lines + c)[(ky + modes.greatest) * modes.n] : float2{0, 0};
  }
  __device__ void store(std::int64_t c, int i, float2 value) const {
    const int ky = wavenumber(i, modes.n);
    if (modes.keeps(ky)) (lines + c)[(ky + modes.greatest) * modes.n] = value;
  }
};

/// The second kernel's method. Each row goes to the grid's points, is squared there, and comes back with no division.
template <typename L>
struct Squared : L {
  static __device__ void transform(const ch24::Tables<float2>& tables);
};

/// The third kernel's ends. FFT number ky + K is a forward transform along x.
struct Stress {
  static constexpr Lanes load_lanes = Lanes::along, store_lanes = Lanes::along;

  const float2* lines;
  float2* result;  ///< The amplitudes of the kept waves in G = (∂x − i·∂y)² (u + iv)².
  Modes modes;

  /// Takes n² times the amplitude of the wave (kx, ky) in (u + iv)², whether or not that wave is kept.
  __device__ void keep(int kx, int ky, float2 value) const;

  __device__ float2 load(std::int64_t line, int c) const { return (lines + line * modes.n)[c]; }
  __device__ void store(std::int64_t line, int i, float2 value) const {
    keep(wavenumber(i, modes.n), static_cast<int>(line) - modes.greatest, value);
  }
};

}  // namespace fftbook::ch25
