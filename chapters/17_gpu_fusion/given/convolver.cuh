/// @file
/// How a convolution is launched: as the exercise's one kernel, or in five steps where that has no room.
#pragma once

#include <bit>

#include "10_stockham/stockham.hpp"
#include "gpu/grid.hpp"

namespace fftbook::ch17 {

/// Rounds `values` to float, each times `factor`, and copies them to the device.
inline void upload(const DeviceBuffer<float2>& buffer, std::span<const Complex> values, double factor = 1) {
  std::vector<float2> rounded;
  for (const Complex value : values)
    rounded.push_back({static_cast<float>(factor * value.real()), static_cast<float>(factor * value.imag())});
  buffer.upload(rounded.data());
}

/// Whether one of `Lengths` is `n`, and this card has room for its block.
template <typename Lengths>
bool can_fuse(std::size_t n, Fusion fusion) {
  if (fusion == Fusion::never || !Lengths::has(n)) return false;
  const ch15::BlockLayout<float2> layout(static_cast<int>(n), points_for(static_cast<int>(n)));
  return layout.fits(card_limits());
}

Convolver::Convolver(std::span<const Complex> filter, bool is_fused) : spectrum_(filter.size()) {
  // It is made once, so it can afford the host and double precision.
  std::vector<Complex> spectrum(filter.size());
  ch10::Plan<double>(filter.size()).execute(filter, spectrum, Direction::forward);
  upload(spectrum_, spectrum, is_fused ? 1.0 / length() : 1.0);
  if (is_fused) return;

  constexpr int points_at_once = 1 << 22;
  unfused_ = std::make_unique<Unfused>(length(), std::max(1, points_at_once / length()));
}

template <typename Ends>
__global__ void gather_kernel(Ends ends, std::int64_t first, int n, int size, float2* samples) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < size) samples[i] = ends.load(first + i / n, i % n);
}

/// Two points to a thread, which makes each access 16 bytes.
__global__ void multiply_kernel(const float4* spectrum, int pairs_in_each, int pairs, float4* bins) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= pairs) return;
  const float4 a = bins[i], b = spectrum[i & (pairs_in_each - 1)];
  const float2 first = float2{a.x, a.y} * float2{b.x, b.y}, second = float2{a.z, a.w} * float2{b.z, b.w};
  bins[i] = {first.x, first.y, second.x, second.y};
}

void Convolver::multiply(float2* bins, int batch, cudaStream_t stream) const {
  const int pairs = batch * (length() / 2);
  multiply_kernel<<<blocks_for(pairs), block_size, 0, stream>>>(reinterpret_cast<const float4*>(spectrum_.data()),
                                                                length() / 2, pairs, reinterpret_cast<float4*>(bins));
}

template <typename Ends>
__global__ void scatter_kernel(Ends ends, std::int64_t first, int n, int size, const float2* samples) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < size) ends.store(first + i / n, i % n, samples[i]);
}

template <typename Lengths, typename Ends>
void Convolver::run(const Ends& ends, std::int64_t count, cudaStream_t stream) const {
  if (count < 1) return;
  const int n = length();
  if (is_fused()) {
    Lengths::dispatch(n, [&]<std::size_t N>() {
      constexpr ch15::BlockLayout<float2> layout(N, points_for(N));
      const auto blocks = static_cast<unsigned>((count + layout.ffts_per_block - 1) / layout.ffts_per_block);
      allow_shared_memory(fused_kernel<Ends, N>, layout.shared_bytes());
      fused_kernel<Ends, N>
          <<<blocks, dim3(layout.threads_per_fft, layout.ffts_per_block), layout.shared_bytes(), stream>>>(
              ends, spectrum_.data(), count);
    });
  }
  for (std::int64_t first = 0; !is_fused() && first < count; first += unfused_->batch) {
    const std::int64_t batch = std::min(unfused_->batch, count - first);
    const int size = static_cast<int>(batch) * n;
    float2 *samples = unfused_->samples.data(), *bins = unfused_->bins.data();
    gather_kernel<<<blocks_for(size), block_size, 0, stream>>>(ends, first, n, size, samples);
    unfused_->plan.execute(samples, bins, batch, Direction::forward, stream);
    multiply(bins, static_cast<int>(batch), stream);
    unfused_->plan.execute(bins, samples, batch, Direction::inverse, stream);
    scatter_kernel<<<blocks_for(size), block_size, 0, stream>>>(ends, first, n, size, samples);
  }
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace fftbook::ch17
