/// @file
/// The three plans. Each chooses a length N, lays its filter out in N places, and supplies the two ends.
#pragma once

#include <string>

#include "17_gpu_fusion/given/convolver.cuh"
#include "core/error.hpp"
#include "core/roots.hpp"

namespace fftbook::ch17 {

inline std::size_t checked_size(const std::string& what, std::int64_t size) {
  if (size < 1 || size > (1 << 24)) throw Error(what + " must be from 1 to 2^24, not " + std::to_string(size));
  return static_cast<std::size_t>(size);
}

/// The least of `Lengths` from `least` up that can be fused, or else a power of two.
template <typename Lengths>
std::size_t length_from(std::size_t least, Fusion fusion) {
  for (const std::size_t n : Lengths::values) {
    if (n >= least && can_fuse<Lengths>(n, fusion)) return n;
  }
  return std::bit_ceil(std::max<std::size_t>(least, 2));
}

inline Convolver circular_convolver(std::span<const Complex> filter, Fusion fusion) {
  if (filter.size() < 2 || filter.size() > ch16::longest || !std::has_single_bit(filter.size()))
    throw Error("a convolution's length must be a power of two from 2 to 2^30, not " + std::to_string(filter.size()));
  return {filter, can_fuse<CircularLengths>(filter.size(), fusion)};
}

Convolution::Convolution(std::span<const Complex> filter, Fusion fusion)
    : convolver(circular_convolver(filter, fusion)) {}

void Convolution::execute(const float2* in, float2* out, std::int64_t batch, cudaStream_t stream) const {
  convolver.run<CircularLengths>(Circular{in, out, convolver.length()}, batch, stream);
}

inline Convolver segment_convolver(std::span<const Complex> taps, Fusion fusion) {
  const std::size_t count = checked_size("the number of taps", std::ssize(taps));
  // The overlap is done twice. A quarter of a segment is little, and a half is still better than five kernels.
  std::size_t n = length_from<SegmentLengths>(4 * count, fusion);
  if (!can_fuse<SegmentLengths>(n, fusion) && can_fuse<SegmentLengths>(n / 2, fusion)) n /= 2;
  std::vector<Complex> padded(taps.begin(), taps.end());
  padded.resize(n);
  return {padded, can_fuse<SegmentLengths>(n, fusion)};
}

// In whole sectors of four points, so that each segment starts on one.
Filter::Filter(std::span<const Complex> taps, Fusion fusion)
    : convolver(segment_convolver(taps, fusion)), overlap((static_cast<int>(taps.size()) + 2) / 4 * 4) {}

void Filter::execute(const float2* in, float2* out, std::int64_t length, cudaStream_t stream) const {
  const int step = convolver.length() - overlap;
  convolver.run<SegmentLengths>(OverlapSave{in, out, length, overlap, step}, (length + step - 1) / step, stream);
}

/// e^(−πi·j²/n) for j below n, with the angle reduced in integers as in chapter 13.
inline std::vector<Complex> chirp_of(std::size_t n) {
  std::vector<Complex> chirp(n);
  for (std::size_t j = 0; j < n; ++j) chirp[j] = root_of_unity<double>(j * j, 2 * n);
  return chirp;
}

inline Convolver chirp_convolver(int length, Fusion fusion) {
  const std::size_t n = checked_size("a transform's length", length);
  // The lags n − 1 and 1 − n have the same value, so they can share a place.
  const std::size_t m = length_from<ChirpLengths>(2 * n - 2, fusion);
  const std::vector<Complex> chirp = chirp_of(n);
  std::vector<Complex> filter(m);
  for (std::size_t place = 0; place < m; ++place) {
    if (const std::size_t lag = std::min(place, m - place); lag < n) filter[place] = std::conj(chirp[lag]);
  }
  return {filter, can_fuse<ChirpLengths>(m, fusion)};
}

Bluestein::Bluestein(int n, Fusion fusion) : convolver(chirp_convolver(n, fusion)), chirp_(n) {
  upload(chirp_, chirp_of(n));
}

void Bluestein::execute(const float2* in, float2* out, std::int64_t batch, Direction direction,
                        cudaStream_t stream) const {
  using Scale = fftbook::Scale<float2>;
  const auto n = static_cast<int>(chirp_.size());
  convolver.run<ChirpLengths>(Chirped{in, out, n, chirp_.data(), Scale::before(direction), Scale::after(direction, n)},
                              batch, stream);
}

}  // namespace fftbook::ch17
