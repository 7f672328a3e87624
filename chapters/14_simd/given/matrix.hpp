/// @file
/// A view of complex numbers as a matrix, read and written a vector at a time.
#pragma once

#include <cstdint>

#include "14_simd/given/format.hpp"
#include "shuffles.hpp"

namespace fftbook::ch14 {

/// Goes down a matrix in equal steps, W columns wide.
template <typename Real, Format format>
class Walk {
 public:
  Walk(std::complex<Real>* place, std::size_t step) : place_(place), step_(step) {}

  /// The W numbers here. The walk then moves on.
  FFTBOOK_INLINE Complexes<Real> read() {
    const Unaligned* place = advance();
    const Complexes<Real> halves{place[0], place[1]};
    return format == Format::split ? halves : deinterleave(halves);
  }

  /// Replaces the W numbers here. The walk then moves on.
  FFTBOOK_INLINE void write(const Complexes<Real>& value) {
    const Complexes<Real> halves = format == Format::split ? value : interleave(value);
    Unaligned* place = advance();
    place[0] = halves.re;
    place[1] = halves.im;
  }

 private:
  using Unaligned [[gnu::vector_size(vector_bytes), gnu::aligned(sizeof(Real))]] = Real;

  FFTBOOK_INLINE Unaligned* advance() {
    // This emits nothing, but hides the pointer's history. Otherwise the compiler keeps a pointer for each leg of a
    // butterfly, runs out of registers for them, and spends a third of a short transform on their upkeep.
    asm volatile("" : "+r"(place_));
    return reinterpret_cast<Unaligned*>(std::exchange(place_, place_ + step_));
  }

  std::complex<Real>* place_;
  std::size_t step_;
};

/// It owns nothing, like a std::span. In the split format, every column that is named must be a multiple of W.
template <typename Real, Format format>
struct Matrix {
  std::complex<Real>* data;
  std::size_t stride;  ///< From one row to the next.

  /// The part of the matrix whose top left corner is there.
  [[nodiscard]] Matrix from(std::size_t row, std::size_t column) const {
    return {data + row * stride + column, stride};
  }

  /// Visits the rows `row`, `row` + `step`, `row` + 2·`step` and so on, in the W columns from `column`.
  [[nodiscard]] Walk<Real, format> walk(std::size_t row, std::size_t column, std::size_t step) const {
    return {from(row, column).data, step * stride};
  }

  /// W neighbours in a row, from `column` on.
  [[nodiscard]] FFTBOOK_INLINE Complexes<Real> load(std::size_t row, std::size_t column) const {
    return walk(row, column, 0).read();
  }

  FFTBOOK_INLINE void store(std::size_t row, std::size_t column, const Complexes<Real>& value) const {
    walk(row, column, 0).write(value);
  }

  /// Starts to fetch what a store() a few cache lines further along the row will need. Any place is safe to ask for.
  FFTBOOK_INLINE void prefetch_beyond(std::size_t row, std::size_t column) const {
    constexpr std::size_t ahead = 512, cache_line = 64;
    const auto place = reinterpret_cast<std::uintptr_t>(from(row, column).data) + ahead;
    for (std::size_t byte = 0; byte < 2 * vector_bytes; byte += cache_line)
      __builtin_prefetch(reinterpret_cast<const void*>(place + byte), 1, 2);  // NOLINT(performance-no-int-to-ptr)
  }
};

/// A caller's array, as a matrix with rows `stride` apart. Store nothing in it if the array is const.
template <typename Real>
Interleaved<Real> interleaved(const std::complex<Real>* data, std::size_t stride = 0) {
  return {const_cast<std::complex<Real>*>(data), stride};
}

/// `count`, rounded up to whole vectors.
template <typename Real>
constexpr std::size_t padded(std::size_t count) {
  return (count + lanes<Real> - 1) / lanes<Real> * lanes<Real>;
}

}  // namespace fftbook::ch14
