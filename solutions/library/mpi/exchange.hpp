/// @file
/// How the ranks' planes of x become columns along x, with no packing.
#pragma once

#include <functional>

#include "fftbook/fft_mpi.hpp"
#include "transforms/columns.hpp"

namespace fftbook::library {

/// A copy of the user's communicator, so that no message of theirs can be taken for one of ours.
class Group {
 public:
  explicit Group(MPI_Comm original);
  ~Group();
  Group(const Group&) = delete;
  Group& operator=(const Group&) = delete;

  [[nodiscard]] mpi::Share share(std::size_t n, int of_rank) const {
    return {n * of_rank / size, n * (of_rank + 1) / size};
  }

  MPI_Comm handle = MPI_COMM_NULL;
  int rank = 0, size = 0;
};

/// One rank's view of the array.
struct Slabs {
  const Group& group;
  std::size_t x, y, z;
  mpi::Share planes = group.share(x, group.rank);  ///< Its share of x.
  mpi::Share rows = group.share(y, group.rank);    ///< Its share of y.
};

/// Every rank calls each function at the same time.
template <typename Real>
class Exchange {
 public:
  using Number = std::complex<Real>;

  /// Transforms a plane of y and z. `out` may be `in`.
  using PlaneTransform = std::function<void(const Number* in, Number* out)>;

  virtual ~Exchange() = default;

  /// Transforms each of this rank's planes in `data`, and hands it over.
  /// @return a matrix with a row for each x, which holds this rank's rows of that plane. `data` is then free.
  virtual Rows<Number> from_planes(Number* data, const PlaneTransform& transform) = 0;

  /// That same matrix, once it may be written to.
  virtual Rows<Number> columns() = 0;

  /// The reverse of from_planes().
  virtual void to_planes(Number* data, const PlaneTransform& transform) = 0;
};

template <typename Real>
std::unique_ptr<Exchange<Real>> make_exchange(const Slabs& slabs, mpi::Transport transport);

}  // namespace fftbook::library
