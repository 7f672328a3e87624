/// @file
/// FFTW as the peer that CPU code is timed against.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "core/lengths.hpp"
#include "reference/signal.hpp"

namespace fftbook {

/// Plans that are made from now on use that many OpenMP threads, and not one. Only chapters that need OpenMP have this.
void use_fftw_threads(std::size_t threads);

/// A forward, out-of-place transform, with aligned arrays of its own.
class FftwPlan {
 public:
  /// With no limit, FFTW's search takes up to a minute at the longest lengths. Code that comes near to its speed must
  /// be compared with that plan, since a search that is cut short can leave one that is half as fast. A plan
  /// that will not be timed needs none.
  enum class Search { none, brief, unlimited };

  /// Plans, and then takes a copy of `input`. `axes` is its shape, unless it is one line.
  explicit FftwPlan(std::span<const Complex> input, Precision precision = Precision::float64,
                    Search search = Search::brief, const Lengths& axes = {});

  /// Such as "fftw-3.3.10-sse2-avx", which names the vector instructions that it has kernels for.
  static std::string version(Precision precision);

  void execute() const { execute_(); }

 private:
  std::function<void()> execute_;  ///< Owns the plan and its arrays.
};

}  // namespace fftbook
