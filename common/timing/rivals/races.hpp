/// @file
/// Races of one GPU job against several peers, each of which must first give the same result.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "timing/bench.hpp"

namespace fftbook {

struct Rival {
  std::string name;              ///< `cufft`, `cufft-callbacks`, `cufftdx` or `vkfft`.
  std::function<void()> launch;  ///< Null if the library is missing.
};

/// Work whose result is an array of reals on the device, or of their pairs.
struct GpuJob {
  std::string name;
  std::size_t n = 0, batch = 1;
  Precision precision = Precision::float32;
  std::function<void()> launch;
  std::function<double()> error;  ///< Of the result of `launch`.
  void* result = nullptr;         ///< Every side writes here. With none, the caller has checked the peers.
  std::size_t result_bytes = 0;
  bool is_result_double = precision == Precision::float64;
  int rounds = usual_rounds;
};

class Races {
 public:
  explicit Races(const Bench& bench) : bench_(bench) {}

  /// Whether to bother with the peers beyond plain cuFFT, which take seconds to plan.
  [[nodiscard]] bool is_thorough() const {
    return bench_.scope() == Bench::Scope::full && bench_.task() == Bench::Task::race;
  }

  /// A peer whose result differs is left out, with a note.
  void run(const GpuJob& job, const std::vector<Rival>& rivals);

  /// Notes the mean and the least speed against each peer, over the jobs since the last call.
  void summarise(const std::string& group);

 private:
  const Bench& bench_;
  std::vector<std::pair<std::string, std::vector<double>>> speedups_;
};

/// cuFFT's forward transform of `batch` arrays of that shape, end to end. Real input is in float.
std::function<void()> cufft_transform(const Lengths& shape, std::size_t batch, bool is_double, bool is_real,
                                      const void* in, void* out);

}  // namespace fftbook
