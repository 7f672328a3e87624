/// @file
/// The flags of chapter 20's program.
#pragma once

#include <span>

#include "given/job.hpp"
#include "io/recording.hpp"
#include "report/options.hpp"

namespace fftbook::ch20 {

struct Settings {
  explicit Settings(Options& options);

  /// @throws Error for flags that make no sense together.
  void check() const;

  /// The flags, with what they leave open taken from `first`, which is one of the interferograms.
  /// @throws Error if the window does not fit in the transform.
  [[nodiscard]] Recipe recipe_for(std::span<const double> first) const;

  Strings inputs;
  std::string out;
  ReadOptions reading;
  std::size_t sweep_samples = 0;
  bool is_unchecked = false;

  std::optional<double> nyquist;
  std::string window = Recipe().window;
  std::string phase = "mertz";
  std::size_t half_width = 0, phase_half_width = 0, size = 0;

  std::string path = "auto";
  std::size_t threads;

  std::string workload;
  std::size_t files = 0;
  bool only_generate = false;
};

inline constexpr std::size_t most_samples = 1 << 24;

}  // namespace fftbook::ch20
