/// @file
/// What one thread needs in order to transform lines of one length. A line is a row or a column.
#pragma once

#include <vector>

#include "14_simd/given/plan.hpp"
#include "view.hpp"

namespace fftbook::ch18 {

using ch14::Effort;

/// What a worker has been asked to do.
struct Tally {
  std::size_t lines = 0;  ///< How many it has transformed.

  std::size_t lines_in_tile = 0;  ///< Those of them that came from its tile, below the first row.
  int threads = 0;    ///< How many there were, the last time that it was used inside `#pragma omp parallel`.
  int thread = -1;    ///< The number of the first thread that used it.
  int intruder = -1;  ///< That of another thread that tried to, and was refused.
};

/// Chapter 14's plan, and a tile. Both are working space, so a worker serves one thread, and does nothing for any
/// other.
template <typename Real>
class alignas(128) Worker {  // No two share a cache line.
 public:
  using Number = std::complex<Real>;

  explicit Worker(const ch14::Plan<Real>& plan);

  /// Of the lines that it transforms.
  [[nodiscard]] std::size_t length() const { return plan_.size(); }

  /// The most rows that its tile can have.
  [[nodiscard]] std::size_t tile_rows() const { return tile_rows_; }

  /// Its tile, cut down to `rows` rows. Each has length() columns.
  [[nodiscard]] View<Number> tile(std::size_t rows);

  /// Transforms one line. `out` may be the same array as `in`. The inverse divides by length().
  void transform(std::span<const Number> in, std::span<Number> out, Direction direction);

  /// Transforms each row of tile(`rows`), and says where the results are. They last until the tile is next used.
  [[nodiscard]] View<Number> transform_tile(std::size_t rows, Direction direction);

  Tally tally;

 private:
  [[nodiscard]] View<Number> rows_from(std::size_t first, std::size_t rows);
  void transform_line(std::span<const Number> in, std::span<Number> out, Direction direction);

  ch14::Plan<Real> plan_;
  std::size_t tile_rows_;
  AlignedVector<Number> space_;  ///< A spare row, and then the tile.
};

/// A worker for each thread. Worker t belongs to the thread whose number is t.
template <typename Real>
using Team = std::vector<Worker<Real>>;

template <typename Real>
Team<Real> make_team(std::size_t length, std::size_t threads, Effort effort = Effort::estimate);

}  // namespace fftbook::ch18
