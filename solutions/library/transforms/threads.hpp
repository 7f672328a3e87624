/// @file
/// Work that is shared among threads, and the scratch arrays that they use.
#pragma once

#include <algorithm>
#include <memory>

#include "core/aligned.hpp"
#include "line.hpp"

namespace fftbook::library {

/// Calls `work(first, last, share)` for at most `threads` ranges, which cover the indices below `count`, each on a
/// thread of its own. If OpenMP gives fewer threads, as it does inside a parallel region, they take turns.
template <typename Work>
void share_out(std::size_t count, std::size_t threads, const Work& work) {
  const std::size_t shares = std::min(count, threads);
  if (shares <= 1) return work(std::size_t{0}, count, std::size_t{0});
#ifdef _OPENMP
#pragma omp parallel for schedule(static, 1) num_threads(shares)
#endif
  for (std::size_t share = 0; share < shares; ++share)
    work(count * share / shares, count * (share + 1) / shares, share);
}

/// A row that is cut into tiles. What is left over joins the last tile, if it would not fill a vector by itself.
class Tiling {
 public:
  Tiling(std::size_t columns, std::size_t lanes, std::size_t vectors)
      : columns_(columns), width_(vectors * lanes), count_((columns - lanes) / width_ + 1) {}

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::size_t first(std::size_t tile) const { return tile * width_; }
  [[nodiscard]] std::size_t width(std::size_t tile) const {
    return tile + 1 < count_ ? width_ : columns_ - first(tile);
  }
  [[nodiscard]] std::size_t widest() const { return std::max(width(0), width(count_ - 1)); }

 private:
  std::size_t columns_, width_, count_;
};

/// Aligned arrays, one for each share. They are not initialised, so a part that is never used takes no memory.
template <typename Real>
class Scratch {
 public:
  using Number = std::complex<Real>;

  Scratch() = default;
  explicit Scratch(std::size_t size, std::size_t shares = 1)
      : stride_(round_up(size, per_line<Real>)),
        data_(AlignedAllocator<Number>().allocate(stride_ * shares), Free{stride_ * shares}) {}

  [[nodiscard]] Number* of(std::size_t share) const { return data_.get() + share * stride_; }
  [[nodiscard]] std::size_t bytes() const { return data_.get_deleter().size * sizeof(Number); }

 private:
  struct Free {
    std::size_t size;
    void operator()(Number* data) const { AlignedAllocator<Number>().deallocate(data, size); }
  };

  std::size_t stride_ = 0;
  std::unique_ptr<Number, Free> data_{nullptr, Free{0}};
};

}  // namespace fftbook::library
