/// @file
/// The members of Spectra, which launch the exercise's two kernels for frames.
#pragma once

#include <string>
#include <vector>

#include "core/error.hpp"

namespace fftbook::ch23 {

inline std::size_t checked_frame(std::size_t n, std::size_t hop) {
  if (!FrameLengths::has(n))
    throw Error("a frame's length must be 8, or a power of two from 64 to 4096, not " + std::to_string(n));
  if (hop < 1 || hop > n)
    throw Error("the hop must be from 1 to the frame's " + std::to_string(n) + ", not " + std::to_string(hop));
  return n;
}

Spectra::Spectra(std::span<const double> window, std::size_t hop)
    : window_(checked_frame(window.size(), hop)), hop_(static_cast<int>(hop)) {
  const std::vector<float> rounded(window.begin(), window.end());
  for (const double weight : rounded) window_power_ += weight * weight;
  if (window_power_ == 0) throw Error("every weight of the window is zero");
  window_.upload(rounded.data());
}

Frames Spectra::padded_frames(const float* samples, std::int64_t length) const {
  return {samples, length, window_.data(), hop_, hop_ - size(), length < 1 ? 0 : (length + size() - 1) / hop_};
}

Frames Spectra::whole_frames(const float* samples, std::int64_t length) const {
  if (length < size()) {
    throw Error("a frame of " + std::to_string(size()) + " samples is longer than the recording, which has " +
                std::to_string(length));
  }
  return {samples, length, window_.data(), hop_, 0, (length - size()) / hop_ + 1};
}

void Spectra::spectrogram(const Frames& frames, float* power, cudaStream_t stream) const {
  if (frames.count < 1) return;
  FrameLengths::dispatch(size(), [&]<std::size_t N>() {
    constexpr ch15::BlockLayout<float2> layout(N, points_for_frame(N));
    const auto blocks = static_cast<unsigned>((frames.pairs() + layout.ffts_per_block - 1) / layout.ffts_per_block);
    spectrogram_kernel<N>
        <<<blocks, dim3(layout.threads_per_fft, layout.ffts_per_block), layout.shared_bytes(), stream>>>(frames, power);
  });
  CUDA_CHECK(cudaGetLastError());
}

/// How many blocks of `kernel` the card runs at once.
template <typename Kernel>
std::int64_t resident_blocks(Kernel* kernel, int threads, std::size_t shared_bytes) {
  int device = 0, multiprocessors = 0, each = 0;
  CUDA_CHECK(cudaGetDevice(&device));
  CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device));
  CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, threads, shared_bytes));
  return std::int64_t{multiprocessors} * each;
}

void Spectra::welch(const Frames& frames, double rate, double* density, cudaStream_t stream) const {
  if (!(rate > 0)) throw Error("the sample rate must be more than 0");
  CUDA_CHECK(cudaMemsetAsync(density, 0, bins() * sizeof(double), stream));
  if (frames.count < 1) return;
  FrameLengths::dispatch(size(), [&]<std::size_t N>() {
    constexpr ch15::BlockLayout<float2> layout(N, points_for_frame(N));
    // Each FFT does at least a few pairs, to repay its atomics, and not so many that a sum in float loses its digits.
    constexpr int fewest = 4, most = 1024;
    const auto blocks_at = [&](int each) { return (frames.pairs() - 1) / (each * layout.ffts_per_block) + 1; };
    const std::int64_t filling = resident_blocks(welch_kernel<N>, layout.threads(), layout.shared_bytes());
    const auto blocks = static_cast<unsigned>(std::clamp(filling, blocks_at(most), blocks_at(fewest)));
    welch_kernel<N><<<blocks, dim3(layout.threads_per_fft, layout.ffts_per_block), layout.shared_bytes(), stream>>>(
        frames, density_scale(frames, rate), density);
  });
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace fftbook::ch23
