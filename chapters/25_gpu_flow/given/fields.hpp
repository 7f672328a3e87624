/// @file
/// Vorticities to start from, and what can be measured of one. Each is the amplitudes of the waves that a fluid keeps.
#pragma once

#include <cmath>

#include "25_gpu_flow/given/modes.hpp"
#include "reference/signal.hpp"

namespace fftbook::ch25 {

/// The array whose entry for each wave is `of(kx, ky)`.
template <typename Function>
Signal for_each_wave(Modes modes, const Function& of) {
  Signal values;
  for (int ky = -modes.greatest; ky <= modes.greatest; ++ky) {
    for (int kx = -modes.greatest; kx <= modes.greatest; ++kx) values.push_back(of(kx, ky));
  }
  return values;
}

/// Taylor and Green's vortices, 2·cos(kx)·cos(ky). The flow leaves them as they are, so they decay as e^(−2νk²t).
inline Signal taylor_green(Modes modes, int k) {
  return for_each_wave(modes, [k](int kx, int ky) { return std::abs(kx) == k && std::abs(ky) == k ? 0.5 : 0.0; });
}

/// Half the mean of u² + v².
inline double energy(Modes modes, const Signal& vorticity) {
  double sum = 0;
  for (int i = 0; i < modes.count(); ++i) {
    const int kx = i % modes.side() - modes.greatest, ky = i / modes.side() - modes.greatest;
    if (kx != 0 || ky != 0) sum += std::norm(vorticity[i]) / (kx * kx + ky * ky) / 2;
  }
  return sum;
}

/// Half the mean of the vorticity's square.
inline double enstrophy(const Signal& vorticity) {
  double sum = 0;
  for (const Complex amplitude : vorticity) sum += std::norm(amplitude) / 2;
  return sum;
}

/// Random eddies whose wavenumbers are near `peak`. The mean of u² + v² is 1.
inline Signal eddies(Modes modes, double peak, std::uint64_t seed) {
  const Signal draws = random_signal(modes.count(), seed);
  const Signal vorticity = for_each_wave(modes, [&](int kx, int ky) {
    const double k2 = (kx * kx + ky * ky) / (peak * peak);
    // The opposite wave has the conjugate amplitude, so the field is real.
    return (draws[modes.index(kx, ky)] + std::conj(draws[modes.index(-kx, -ky)])) * k2 * std::exp(-k2);
  });
  return scaled(vorticity, 1 / std::sqrt(2 * energy(modes, vorticity)));
}

/// All n × n amplitudes, in the order of a transform's bins.
inline Signal spread(Modes modes, const Signal& kept) {
  Signal all(static_cast<std::size_t>(modes.n) * modes.n);
  for (int i = 0; i < modes.count(); ++i)
    all[bin_of(i / modes.side() - modes.greatest, modes.n) * modes.n +
        bin_of(i % modes.side() - modes.greatest, modes.n)] = kept[i];
  return all;
}

}  // namespace fftbook::ch25
