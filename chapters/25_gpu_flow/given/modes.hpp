/// @file
/// The grid of the Poisson solver and of the fluid, and the waves on it.
///
/// The grid has n × n points on a square of side 2π that repeats. Element (r, c) of a field is at y = 2πr/n and
/// x = 2πc/n. Element (r, c) of a spectrum has the wavenumbers ky = wavenumber(r, n) and kx = wavenumber(c, n).
/// A field is the sum of its waves, each an amplitude times e^(i·kx·x + i·ky·y). So an amplitude is a bin ÷ n².
#pragma once

#include <cuda_runtime.h>

namespace fftbook::ch25 {

/// The upper half of the bins are the negative frequencies.
__host__ __device__ inline int wavenumber(int index, int n) { return 2 * index <= n ? index : index - n; }

/// The bin that has the wavenumber `k`.
__host__ __device__ inline int bin_of(int k, int n) { return k < 0 ? k + n : k; }

/// The waves that the fluid keeps: those with |kx| and |ky| at most K. Its spectra are arrays of these alone.
struct Modes {
  int n;
  int greatest;  ///< K, the greatest that is under n/3.

  [[nodiscard]] __host__ __device__ int side() const { return 2 * greatest + 1; }
  [[nodiscard]] __host__ __device__ int count() const { return side() * side(); }
  [[nodiscard]] __host__ __device__ bool keeps(int k) const { return -greatest <= k && k <= greatest; }
  [[nodiscard]] __host__ __device__ int index(int kx, int ky) const { return (ky + greatest) * side() + kx + greatest; }
};

inline Modes modes_for(int n) { return {n, (n - 1) / 3}; }

}  // namespace fftbook::ch25
