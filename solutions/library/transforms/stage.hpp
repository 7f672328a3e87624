/// @file
/// The stages of a transform that is decimated in time, as in chapter 04 but with any radices.
///
/// The first stage stores its short transforms in digit-reversed order. Each later one merges neighbours, and puts its
/// outputs where its legs were. So it can work in place, and needs half the cache that Stockham's two arrays would.
#pragma once

#include <vector>

#include "core/aligned.hpp"
#include "line.hpp"

namespace fftbook::library {

/// For each of the first stage's transforms, in the order of their first samples: its place among them afterwards.
std::vector<std::size_t> digit_reversal(const Lengths& radices);

/// A kernel and its twiddles. It merges `radix` transforms, each of which is `groups` rows of `columns`.
template <typename Real>
class Stage {
 public:
  using Number = std::complex<Real>;

  /// What the columns of a row are.
  enum class Across {
    bins,  ///< Neighbouring bins of one transform. Bin k = column + columns·group has the twiddle w^(j·k) on leg j.
    lines  ///< Separate transforms, which share their twiddles.
  };

  Stage(const Kernels<Real>& kernels, std::size_t radix, std::size_t columns, std::size_t groups, Across across,
        Real scale);

  Stage(Stage&&) noexcept = default;  // A copy would point to the original's twiddles.

  /// Everything but the layouts is filled in.
  [[nodiscard]] const Pass<Real>& pass(Direction direction) const { return passes_[index_of(direction)]; }

  /// Sets the layouts for `blocks` merges that lie end to end with no gaps. See Layout::ahead for the others.
  void pack(std::size_t blocks, std::size_t in_ahead, std::size_t out_ahead);

  [[nodiscard]] bool is_ragged() const { return is_ragged_; }
  [[nodiscard]] std::size_t merged_length() const { return passes_[0].in.block; }  ///< After pack().
  [[nodiscard]] std::size_t radix() const { return radix_; }
  [[nodiscard]] std::size_t table_bytes() const { return twiddles_.size() * sizeof(Number); }

  PassKernel<Real> kernel;

 private:
  std::size_t radix_, columns_, lanes_;
  bool is_ragged_;
  Pass<Real> passes_[2];
  AlignedVector<Number> twiddles_;
};

}  // namespace fftbook::library
