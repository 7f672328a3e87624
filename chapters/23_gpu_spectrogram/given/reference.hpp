/// @file
/// The right answers, on the host and by FFTW, for the tests, the program and the benchmark.
#pragma once

#include <span>
#include <vector>

#include "23_gpu_spectrogram/gpu_spectrogram.hpp"
#include "gpu/device.hpp"
#include "reference/reference.hpp"

namespace fftbook::ch23 {

template <typename Real>
std::vector<Real> fetch(const Real* data, std::size_t count) {
  finish();
  std::vector<Real> values(count);
  CUDA_CHECK(cudaMemcpy(values.data(), data, count * sizeof(Real), cudaMemcpyDeviceToHost));
  return values;
}

template <typename Real>
Signal as_signal(const std::vector<Real>& values) {
  return {values.begin(), values.end()};
}

/// Hann's window, in its periodic form.
inline std::vector<double> hann(std::size_t n) {
  std::vector<double> window(n);
  for (std::size_t i = 0; i < n; ++i) window[i] = 0.5 - 0.5 * reference_twiddle(i, n, Direction::forward).real();
  return window;
}

/// Bins 0 to n/2 of each run of `n` samples, end to end.
inline Signal half_spectra(const Signal& samples, std::size_t n) {
  const Signal whole = reference_transform(samples, {n, samples.size() / n});
  Signal halves;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    if (i % n <= n / 2) halves.push_back(whole[i]);
  }
  return halves;
}

/// The first `frames.count` frames under the window, end to end. Only the numbers in `frames` are used.
inline Signal cut_on_host(std::span<const float> samples, std::span<const double> window, const Frames& frames) {
  Signal cut;
  for (std::int64_t m = 0; m < frames.count; ++m) {
    for (std::size_t i = 0; i < window.size(); ++i) {
      const std::int64_t place = frames.first + m * frames.hop + static_cast<std::int64_t>(i);
      cut.emplace_back(place >= 0 && place < std::ssize(samples) ? window[i] * samples[place] : 0);
    }
  }
  return cut;
}

inline Signal powers_on_host(std::span<const float> samples, std::span<const double> window, const Frames& frames) {
  Signal powers = half_spectra(cut_on_host(samples, window, frames), window.size());
  for (Complex& value : powers) value = std::norm(value);
  return powers;
}

/// The sum over the frames of `powers`, with each inner bin counted twice.
inline Signal one_sided_sum(const Signal& powers, std::size_t n) {
  Signal sums(n / 2 + 1);
  for (std::size_t i = 0; i < powers.size(); ++i) {
    const std::size_t k = i % sums.size();
    sums[k] += powers[i] * (k == 0 || 2 * k == n ? 1.0 : 2.0);
  }
  return sums;
}

}  // namespace fftbook::ch23
