/// @file
/// Random samples whose transform any rank can work out for its own box, so that checking needs no whole array.
#pragma once

#include <array>
#include <cmath>

#include "box.hpp"
#include "ranks/world.hpp"
#include "reference/reference.hpp"

namespace fftbook::ch19 {

/// A sum of terms a[i]·b[j]·c[k]. The transform of each is A[i]·B[j]·C[k], and FFTW gives those three.
class KnownArray {
 public:
  KnownArray(Extents extents, std::size_t seed) {
    for (Term& term : terms_) {
      term = {random_signal(extents.x, ++seed), random_signal(extents.y, ++seed), random_signal(extents.z, ++seed)};
    }
  }

  [[nodiscard]] KnownArray transformed() const {
    KnownArray bins = *this;
    for (Term& term : bins.terms_) {
      for (Signal& factor : term) factor = reference_transform(factor);
    }
    return bins;
  }

  void fill(const Box& box, std::span<Complex> data) const {
    box.for_each([&](std::size_t i, std::size_t j, std::size_t k) { data[box.index(i, j, k)] = at(i, j, k); });
  }

  /// The relative error of what all the ranks hold. They must all call it.
  [[nodiscard]] double error_of(const Box& box, std::span<const Complex> data, MPI_Comm group = MPI_COMM_WORLD) const {
    double wrong = 0, whole = 0;
    box.for_each([&](std::size_t i, std::size_t j, std::size_t k) {
      const Complex expected = at(i, j, k);
      wrong += std::norm(data[box.index(i, j, k)] - expected);
      whole += std::norm(expected);
    });
    wrong = combined(wrong, MPI_SUM, group);
    return std::sqrt(wrong / combined(whole, MPI_SUM, group));
  }

 private:
  using Term = std::array<Signal, 3>;

  [[nodiscard]] Complex at(std::size_t i, std::size_t j, std::size_t k) const {
    Complex sum;
    for (const auto& [a, b, c] : terms_) sum += a[i] * b[j] * c[k];
    return sum;
  }

  std::array<Term, 2> terms_;
};

}  // namespace fftbook::ch19
