/// @file
/// Transforms down the columns of a matrix, a tile of neighbouring columns at a time.
#pragma once

#include "threads.hpp"

namespace fftbook::library {

/// `Value` is a complex number, and is const in an input.
template <typename Value>
struct Rows {
  Value* data;
  std::size_t stride;  ///< From one row to the next.
};

/// Like a Line, it can be shared among threads that each have a scratch array. Its inverse is not scaled.
template <typename Real>
class Columns {
 public:
  using Number = std::complex<Real>;

  explicit Columns(const Tiling& its_tiles) : tiles(its_tiles) {}
  virtual ~Columns() = default;

  /// Transforms the columns of one tile. `in` and `out` are whole matrices, and may be the same.
  virtual void run(std::size_t tile, Rows<const Number> in, Rows<Number> out, Number* scratch,
                   Direction direction) const = 0;

  void run_all(Rows<const Number> in, Rows<Number> out, Number* scratch, Direction direction) const {
    for (std::size_t tile = 0; tile < tiles.count(); ++tile) run(tile, in, out, scratch, direction);
  }

  const Tiling tiles;
  Needs needs;
};

template <typename Real>
using ColumnsPointer = std::unique_ptr<const Columns<Real>>;

/// Vectors run along the rows, so nothing is transposed. A tile is `vectors` wide.
template <typename Real>
ColumnsPointer<Real> make_tiled_columns(const Lengths& radices, std::size_t columns, std::size_t vectors,
                                        const Setting<Real>& setting);

/// For a length `n` with no factorisation: each column is copied out, and `line` transforms it.
template <typename Real>
ColumnsPointer<Real> make_gathered_columns(std::size_t n, std::size_t columns, LinePointer<Real> line);

}  // namespace fftbook::library
