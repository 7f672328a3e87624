/// @file
/// The kernels that do a whole short transform between one load and one store of each number. They work in place too.
#pragma once

#include "passes.hpp"

namespace fftbook::library {
namespace {

FFTBOOK_INLINE void prefetch_later_lines(const Whole<Real>& whole, const Number* in, const Number* out,
                                         std::size_t numbers) {
  if (__builtin_expect(whole.ahead == 0, 1)) return;
  prefetch_run(in + whole.ahead, numbers);
  prefetch_run(out + whole.ahead, numbers);
}

/// One transform of R points in each lane: a butterfly between two transposes, with no twiddles at all.
template <std::size_t R>
void in_lanes(const Whole<Real>& whole, const Number* in, Number* out, std::size_t count) {
  const Vector turn = turn_for(whole.sign);
  const Real scale = whole.scale;
  for (const Number* end = in + count * R; in < end; in += lanes * R, out += lanes * R) {
    prefetch_later_lines(whole, in, out, lanes * R);
    Vector samples[R], bins[R];
    for_each_square<R>([&](std::size_t first) FFTBOOK_INLINED {
      Vector square[lanes];
      FFTBOOK_UNROLL
      for (std::size_t i = 0; i < lanes; ++i) square[i] = load(in + i * R + first);
      transpose(square);
      FFTBOOK_UNROLL
      for (std::size_t i = 0; i < lanes; ++i) samples[first + i] = square[i];
    });
    codelet<Real>(
        Radix<R>(), turn, [&](std::size_t j) FFTBOOK_INLINED { return samples[j]; },
        [&](std::size_t k, Vector bin) FFTBOOK_INLINED { bins[k] = bin; });
    store_transposed(bins, [&](std::size_t i) FFTBOOK_INLINED { return out + i * R; });
    if (scale == 1) continue;
    for (std::size_t j = 0; j < R; ++j) store(out + j * lanes, load(out + j * lanes) * scale);
  }
}

constexpr std::size_t vectors_in(std::size_t numbers) { return (numbers + lanes - 1) / lanes; }

/// Chapter 14's four steps on a matrix of a few vectors. Each has two vectors of twiddles: see transforms/short.cpp.
template <std::size_t Rows, std::size_t Columns>
void in_registers(const Whole<Real>& whole, const Number* in, Number* out, std::size_t count) {
  const Vector turn = turn_for(whole.sign);
  for (const Number* end = in + count * Rows * Columns; in < end; in += Rows * Columns, out += Rows * Columns) {
    prefetch_later_lines(whole, in, out, Rows * Columns);
    const Number* const twiddles =
        opaque(whole.twiddles);  // Or the compiler would copy them all to the stack before the loop.
    Vector middle[Columns][vectors_in(Rows)];
    for_each_square<Columns>([&](std::size_t column) FFTBOOK_INLINED {
      Vector bins[Rows];
      codelet<Real>(
          Radix<Rows>(), turn, [&](std::size_t j) FFTBOOK_INLINED { return load(in + j * Columns + column); },
          [&](std::size_t k, Vector bin) FFTBOOK_INLINED {
            const Number* parts = twiddles + 2 * lanes * (vectors_in(column) * Rows + k);
            bins[k] = k == 0 ? bin * load(parts) : bin * load(parts) + swap_parts(bin) * load(parts + lanes);
          });
      for_each_square<Rows>([&](std::size_t first) FFTBOOK_INLINED {
        Vector square[lanes];
        FFTBOOK_UNROLL
        for (std::size_t i = 0; i < lanes; ++i) square[i] = bins[first + i];
        transpose(square);
        FFTBOOK_UNROLL
        for (std::size_t i = 0; i < lanes; ++i) middle[column + i][vectors_in(first)] = square[i];
      });
    });
    for_each_square<Rows>([&](std::size_t k) FFTBOOK_INLINED {
      codelet<Real>(
          Radix<Columns>(), turn, [&](std::size_t j) FFTBOOK_INLINED { return middle[j][vectors_in(k)]; },
          [&](std::size_t q, Vector bin) FFTBOOK_INLINED { store(out + q * Rows + k, bin); });
    });
  }
}

}  // namespace
}  // namespace fftbook::library
