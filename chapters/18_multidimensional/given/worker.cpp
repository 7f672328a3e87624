#include "worker.hpp"

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <bit>

// The tests define these when they look for races. The names are ThreadSanitizer's.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] void __tsan_read_range_pc(const void* address, std::size_t size, const void* caller);
extern "C" [[gnu::weak]] void __tsan_write_range_pc(const void* address, std::size_t size, const void* caller);
// NOLINTEND(bugprone-reserved-identifier)

namespace fftbook::ch18 {
namespace {

/// Tells the tests what a worker is about to touch, so that a race over it is attributed to the line of `caller`.
void announce(const void* caller, const Tally& tally, std::span<const std::byte> read,
              std::span<const std::byte> written) {
  if (__tsan_write_range_pc == nullptr) return;
  __tsan_write_range_pc(&tally, sizeof(tally), caller);
  __tsan_read_range_pc(read.data(), read.size(), caller);
  __tsan_write_range_pc(written.data(), written.size(), caller);
}

/// Rows that are a power of two apart compete for a few sets of the cache. One more line in each ends that.
template <typename Number>
std::size_t padded_stride(std::size_t length) {
  constexpr std::size_t line = 64 / sizeof(Number);
  return ((length + line - 1) / line | 1) * line;
}

/// A wider strip makes better use of each visit to a row of the matrix, as long as the tile stays in the second cache.
template <typename Number>
std::size_t rows_for(std::size_t length) {
  constexpr std::size_t tile_bytes = 256 << 10, narrowest = 256, widest = 1024;  // The last two are bytes of a strip.
  return std::clamp(std::bit_floor(tile_bytes / length), narrowest, widest) / sizeof(Number);
}

/// Whether the calling thread is the first to have used the worker that keeps `tally`.
bool claim(Tally& tally) {
  const int caller = omp_get_thread_num();
  const std::atomic_ref<int> owner(tally.thread);
  int first = owner.load(std::memory_order_relaxed);
  if (first == caller || (first < 0 && owner.compare_exchange_strong(first, caller))) return true;
  std::atomic_ref<int>(tally.intruder).store(caller);
  return false;
}

}  // namespace

template <typename Real>
Worker<Real>::Worker(const ch14::Plan<Real>& plan)
    : plan_(plan), tile_rows_(rows_for<Number>(length())), space_((1 + tile_rows_) * padded_stride<Number>(length())) {}

template <typename Real>
View<std::complex<Real>> Worker<Real>::rows_from(std::size_t first, std::size_t rows) {
  const std::size_t stride = padded_stride<Number>(length());
  // More rows than there are make a view that is out of bounds when it is used, which names the line that is to blame.
  return {std::span(space_).subspan(first * stride, std::min(rows, tile_rows_) * stride), rows, length(), stride};
}

template <typename Real>
View<std::complex<Real>> Worker<Real>::tile(std::size_t rows) {
  return rows_from(1, rows);
}

template <typename Real>
void Worker<Real>::transform(std::span<const Number> in, std::span<Number> out, Direction direction) {
  announce(__builtin_return_address(0), tally, as_bytes(in), as_bytes(out));
  transform_line(in, out, direction);
}

template <typename Real>
void Worker<Real>::transform_line(std::span<const Number> in, std::span<Number> out, Direction direction) {
  if (!claim(tally)) return;
  ++tally.lines;
  if (omp_get_level() > 0) tally.threads = omp_get_num_threads();
  const std::less<const Number*> before;
  if (before(tile(1).data.data(), in.data()) && before(in.data(), &space_.back())) ++tally.lines_in_tile;
  if (in.data() != out.data() || in.size() != length()) return plan_.execute(in, out, direction);
  std::ranges::copy(in, space_.begin());
  plan_.execute(std::span(space_).first(length()), out, direction);
}

template <typename Real>
View<std::complex<Real>> Worker<Real>::transform_tile(std::size_t rows, Direction direction) {
  // Chapter 14's plan needs two arrays. So each row moves up one, into the place that the row before has just left.
  const View<Number> from = tile(rows), to = rows_from(0, rows);
  announce(__builtin_return_address(0), tally, as_bytes(from.data), as_bytes(to.data));
  for (std::size_t row = 0; row < std::min(rows, tile_rows_); ++row) {
    transform_line(from.row(row), to.row(row), direction);
  }
  return to;
}

template <typename Real>
Team<Real> make_team(std::size_t length, std::size_t threads, Effort effort) {
  return Team<Real>(threads, Worker<Real>(ch14::Plan<Real>(length, effort)));
}

template class Worker<float>;
template class Worker<double>;
template Team<float> make_team(std::size_t, std::size_t, Effort);
template Team<double> make_team(std::size_t, std::size_t, Effort);

}  // namespace fftbook::ch18
