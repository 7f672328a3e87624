/// @file
/// The members of RealFft, which launch the exercise's two kernels for real transforms.
#pragma once

#include <bit>
#include <string>

#include "core/error.hpp"

namespace fftbook::ch23 {

/// The pass with the widest tile that this card can run, up to `widest` columns and 128 KB.
inline std::optional<ch16::Pass> widest_pass(int l, int radix, int widest) {
  for (ch16::Pass pass{l, radix, widest}; pass.width >= 2; pass.width /= 2) {
    if (sizeof(float2) * radix * pass.width <= ch15::most_bytes && ch16::Block<float2>(pass).fits(card_limits()))
      return pass;
  }
  return std::nullopt;
}

/// The last pass stores each row of its tile in two pieces, neither of which starts on a sector. It is slow unless they
/// are 32 bins long, so it gets a small radix, which leaves room for many columns.
inline std::optional<TwoPasses> passes_for(int m) {
  for (const int last : {256, 64, 512, 1024}) {
    const int first = m / last;
    if (!ch16::Radices::has(first) || first < last) continue;
    const auto first_pass = widest_pass(1, first, first <= 512 ? 32 : 16);
    const auto last_pass = widest_pass(first, last, std::min(64, first));
    if (first_pass && last_pass && first_pass->width >= 4) return TwoPasses{*first_pass, *last_pass};
  }
  return std::nullopt;
}

bool RealFft::can_do(std::size_t n) {
  if (n < shortest || n > longest || !std::has_single_bit(n)) return false;
  return ch15::fits<float2>(n / 2) || passes_for(static_cast<int>(n / 2));
}

RealFft::RealFft(int n) : n_(n) {
  if (n < shortest || n > longest || !std::has_single_bit(static_cast<unsigned>(n)))
    throw Error("a real transform's length must be a power of two from 4 to 2^22, not " + std::to_string(n));
  if (!can_do(n)) throw Error("this card has too little shared memory for a real transform of " + std::to_string(n));
  if (!ch15::fits<float2>(n / 2)) passes_ = passes_for(n / 2);
}

RealFft::RealFft(TwoPasses passes) : n_(2 * passes.first.radix * passes.last.radix), passes_(passes) {}

void RealFft::execute(const float* in, float2* out, std::int64_t batch, cudaStream_t stream) {
  if (reinterpret_cast<std::uintptr_t>(in) % alignof(float2) != 0)
    throw Error("real samples must be aligned to 8 bytes");
  if (batch < 1) return;
  const auto* points = reinterpret_cast<const float2*>(in);
  const int m = n_ / 2;
  if (!passes_) {
    HalfLengths::dispatch(m, [&]<std::size_t M>() {
      constexpr ch15::BlockLayout<float2> layout(M, points_for_half(M));
      const auto blocks = static_cast<unsigned>((batch + layout.ffts_per_block - 1) / layout.ffts_per_block);
      allow_shared_memory(real_kernel<M>, layout.shared_bytes());
      real_kernel<M><<<blocks, dim3(layout.threads_per_fft, layout.ffts_per_block), layout.shared_bytes(), stream>>>(
          points, out, batch);
    });
    return CUDA_CHECK(cudaGetLastError());
  }

  // The transforms in `out` are M + 1 apart, so the first pass cannot leave its result there.
  if (!scratch_ || scratch_->size() < static_cast<std::size_t>(batch * m)) scratch_.emplace(batch * m);
  ch16::run_pass(points, scratch_->data(), m, batch, passes_->first, Direction::forward, stream);
  const ch16::Pass last = passes_->last;
  const ch16::Block<float2> block(last);
  const auto tiles = static_cast<unsigned>(batch * (last.l / last.width));
  LastRadices::dispatch(last.radix, [&]<std::size_t R>() {
    allow_shared_memory(last_pass_kernel<R>, block.shared_bytes);
    last_pass_kernel<R><<<tiles, block.threads, block.shared_bytes, stream>>>(scratch_->data(), out, last.l);
  });
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace fftbook::ch23
