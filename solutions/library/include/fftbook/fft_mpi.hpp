/// @file
/// The workbook's finished transform of a three-dimensional array that MPI ranks share. Link to `fftbook::fft_mpi`.
#pragma once

#include <mpi.h>

#include "fft.hpp"

namespace fftbook::mpi {

/// The indices of one axis from `begin` up to, but not including, `end`. There may be none.
struct Share {
  std::size_t begin = 0, end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
};

enum class Transport {
  fastest,  ///< An array in shared memory, if all the ranks are on one machine and it has the room. Otherwise messages.
  messages
};

/// Chapter 19's slabs. Every rank of the group makes one with the same arguments. They execute and destroy it together.
///
/// A rank holds its share of x for the samples, in the order x, y, z, and its share of y for the bins, in the order
/// y, x, z.
template <typename Real>
class Plan {
 public:
  using Number = std::complex<Real>;

  /// @param shape the lengths of x, y and z.
  /// @param group the ranks.
  /// @param options `batch` and `threads` must be 1.
  /// @param transport how the ranks exchange their data.
  /// @throws std::invalid_argument if the shape or an option is bad, or the ranks disagree on them.
  Plan(const Lengths& shape, MPI_Comm group, const PlanOptions& options = {}, Transport transport = Transport::fastest);

  Plan(Plan&&) noexcept;
  Plan& operator=(Plan&&) noexcept;
  ~Plan();

  [[nodiscard]] Share samples() const;
  [[nodiscard]] Share bins() const;

  /// The elements in this rank's samples or in its bins, whichever is more. The plan holds about one such array itself.
  [[nodiscard]] std::size_t room() const;

  /// In place. The samples, or the bins, come first in `data`.
  /// @throws std::invalid_argument on every rank, if one rank's `data` has fewer than room() elements.
  void execute(std::span<Number> data, Direction direction);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace fftbook::mpi
