/// @file
/// The kernels that run one stage of a transform.
#pragma once

#include "vector.hpp"

namespace fftbook::library {
namespace {

template <std::size_t Value>
struct Radix {};

template <std::size_t R>
constexpr std::size_t instructions = 0;

// codelet<Real>(Radix<R>(), turn, load, store) calls load(j) for each input, and store(k, value) for each output. It
// loads them all before it stores any. `turn`·swap_parts(x) is i·x for a forward transform, and −i·x for an inverse.
#include "codelets.inc"

FFTBOOK_INLINE Vector turn_for(Real sign) { return broadcast(-1, 1) * sign; }

FFTBOOK_INLINE std::size_t least(std::size_t a, std::size_t b) { return a < b ? a : b; }

/// Emits nothing, but hides where `value` came from. Otherwise the compiler keeps a pointer or an offset for each leg
/// from one butterfly to the next, and has to hold them on the stack.
template <typename Value>
FFTBOOK_INLINE Value opaque(Value value) {
  asm volatile("" : "+r"(value));
  return value;
}

/// The addresses of a butterfly's legs, each as a base for every fourth leg plus a small multiple of the stride.
class Legs {
 public:
  FFTBOOK_INLINE Legs(const Number* row, std::size_t offset_bytes, std::size_t stride_bytes)
      : stride_(opaque(stride_bytes)), thrice_(opaque(3 * stride_bytes)) {
    first_ = opaque(reinterpret_cast<char*>(const_cast<Number*>(row)) + offset_bytes);
  }

  FFTBOOK_INLINE char* operator[](std::size_t j) const {
    char* base = first_;
    FFTBOOK_UNROLL
    for (std::size_t step = 0; step < j / 4; ++step) {
      base += 4 * stride_;
      asm("" : "+r"(base));
    }
    return base + (j % 4 == 3 ? thrice_ : j % 4 * stride_);
  }

 private:
  char* first_;
  std::size_t stride_, thrice_;
};

/// Starts to fetch `count` cache lines that are `stride` numbers apart. Any place is safe to ask for.
///
/// The hardware prefetcher cannot follow a butterfly's many legs, and on some processors ignores stores altogether.
FFTBOOK_INLINE void prefetch(const Number* first, std::size_t stride, std::size_t count) {
  _Pragma("GCC unroll 1") for (; count > 0; --count, first += stride) __builtin_prefetch(first, 0, 2);
}

FFTBOOK_INLINE void prefetch_run(const Number* first, std::size_t numbers) {
  prefetch(first, cache_line / sizeof(Number), (numbers * sizeof(Number) + cache_line - 1) / cache_line);
}

/// For the butterfly at `column`. Where vectors are narrower than a cache line, the first of each line does it for all.
FFTBOOK_INLINE void prefetch_legs(const Number* row, std::size_t column, const Layout& layout, std::size_t radix) {
  if (layout.ahead != 0 && column * sizeof(Number) % cache_line == 0)
    prefetch(row + column + layout.ahead, layout.leg, radix);
}

template <std::size_t R, bool OfLanes, bool OfGroups>
void twiddled_pass(const Pass<Real>& pass, const Number* in, Number* out) {
  const Vector turn = turn_for(pass.sign), scale = pass.scale - Vector{};
  const bool prefetches = (pass.in.ahead | pass.out.ahead) != 0;
  // In bytes.
  const std::size_t end = pass.vectors * sizeof(Vector);
  const std::size_t in_leg = pass.in.leg * sizeof(Number), in_last = pass.in.last * sizeof(Number);
  const std::size_t out_leg = pass.out.leg * sizeof(Number), out_last = pass.out.last * sizeof(Number);
  for (std::size_t block = 0; block < pass.blocks; ++block) {
    const Number* from = in + block * pass.in.block;
    Number* to = out + (pass.block_places != nullptr ? pass.block_places[block] : block) * pass.out.block;
    for (std::size_t group = 0; group < (OfGroups ? pass.groups : 1); ++group) {
      const Number* of_lanes = pass.of_lanes;
      const Number* const of_groups = pass.of_groups + group * (R - 1);
      for (std::size_t offset = 0; offset < end; offset += sizeof(Vector), of_lanes += (R - 1) * lanes) {
        if (__builtin_expect(prefetches, 0)) {
          prefetch_legs(from, opaque(offset) / sizeof(Number), pass.in, R);
          prefetch_legs(to, opaque(offset) / sizeof(Number), pass.out, R);
        }
        const Legs legs(from, least(offset, in_last), in_leg), outputs(to, least(offset, out_last), out_leg);
        const auto twiddled_leg = [=](std::size_t j) FFTBOOK_INLINED {
          Vector leg = load(legs[j]);
          if (j == 0) return OfLanes || OfGroups ? leg * scale : leg;
          if constexpr (OfLanes) leg = times(leg, factors_at(of_lanes + (j - 1) * lanes));
          if constexpr (OfGroups) leg = times(leg, shared_factor_at(of_groups + j - 1));
          return leg;
        };
        codelet<Real>(Radix<R>(), turn, twiddled_leg,
                      [=](std::size_t k, Vector bin) FFTBOOK_INLINED { store(outputs[k], bin); });
      }
      from += pass.in.group;
      to += pass.out.group;
    }
  }
}

/// Calls `visit(first)` for each V × V square of a row of `Count`. In a ragged row, the last overlaps the one before.
template <std::size_t Count, typename Visit>
FFTBOOK_INLINE void for_each_square(const Visit& visit) {
  FFTBOOK_UNROLL_LEGS
  for (std::size_t first = 0; first < Count; first += lanes) visit(least(first, Count - lanes));
}

/// Lane i of the R vectors becomes the R numbers at `row(i)`.
template <std::size_t R, typename Row>
FFTBOOK_INLINE void store_transposed(const Vector (&vectors)[R], const Row& row) {
  for_each_square<R>([&](std::size_t first) FFTBOOK_INLINED {
    Vector square[lanes];
    FFTBOOK_UNROLL
    for (std::size_t i = 0; i < lanes; ++i) square[i] = vectors[first + i];
    transpose(square);
    FFTBOOK_UNROLL
    for (std::size_t i = 0; i < lanes; ++i) store(row(i) + first, square[i]);
  });
}

/// A first stage. It has V transforms side by side, and leaves each with its bins side by side, as later stages want.
/// It has one block and one group. It prefetches the places of the columns that are `out.ahead` further on.
template <std::size_t R>
void transposing_pass(const Pass<Real>& pass, const Number* in, Number* out) {
  const Vector turn = turn_for(pass.sign);
  for (std::size_t v = 0; v < pass.vectors; ++v) {
    const std::size_t column = least(v * lanes, pass.in.last);
    if (__builtin_expect(pass.in.ahead != 0, 0)) {
      prefetch_legs(in, v * lanes, pass.in, R);
      const std::size_t* places = pass.column_places + least(column + pass.out.ahead, pass.in.last);
      const std::size_t rows = pass.out.ahead != 0 ? lanes : 0;
      for (std::size_t i = 0; i < rows; ++i) prefetch_run(out + places[i], R);
    }
    const Legs legs(in, column * sizeof(Number), pass.in.leg * sizeof(Number));
    Vector bins[R];
    codelet<Real>(
        Radix<R>(), turn, [=](std::size_t j) FFTBOOK_INLINED { return load(legs[j]); },
        [&](std::size_t k, Vector bin) FFTBOOK_INLINED { bins[k] = bin; });
    Number* rows[lanes];
    FFTBOOK_UNROLL
    for (std::size_t i = 0; i < lanes; ++i) rows[i] = out + pass.column_places[column + i];
    store_transposed(bins, [&](std::size_t i) FFTBOOK_INLINED { return rows[i]; });
  }
}

}  // namespace
}  // namespace fftbook::library
