/// @file
/// FFTW as the peer that CPU code is timed against.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "core/lengths.hpp"
#include "reference/signal.hpp"
#include "timing/timer.hpp"

namespace fftbook {

/// Plans that are made from now on use that many OpenMP threads, and not one. Only chapters that need OpenMP have this.
void use_fftw_threads(std::size_t threads);

/// A forward, out-of-place transform, with aligned arrays of its own.
class FftwPlan {
 public:
  /// With no limit, FFTW's search takes up to a minute at the longest lengths. Code that comes near to its speed must
  /// be compared with that plan, since a search that is cut short can leave one that is half as fast. A plan
  /// that will not be timed needs none. `patient` also tries the methods that seldom win, which takes many times as
  /// long.
  enum class Search { none, brief, unlimited, patient };

  /// Whether the transform takes the whole of each input, or its real part alone.
  enum class Input { complex, real };

  /// Plans, and then takes a copy of `input`. That is one line, or any number of arrays of the shape `axes`.
  explicit FftwPlan(std::span<const Complex> input, Precision precision = Precision::float64,
                    Search search = Search::brief, const Lengths& axes = {}, Input kind = Input::complex);

  /// Such as "fftw-3.3.10-sse2-avx", which names the vector instructions that it has kernels for.
  static std::string version(Precision precision);

  void execute() const { execute_(); }

  /// It keeps the plan. With no call in between, it is fair even to a transform of a few nanoseconds.
  [[nodiscard]] Timer timer() const { return cpu_timer(execute_); }

 private:
  std::function<void()> execute_;  ///< Owns the plan and its arrays.
};

}  // namespace fftbook
