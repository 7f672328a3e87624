/// @file
/// The frame of a GPU chapter's `main`.
#pragma once

#include <functional>
#include <string>

#include "gpu/device.hpp"
#include "reference/transfer.hpp"
#include "report/program.hpp"
#include "timing/instruments.hpp"
#include "timing/peers.hpp"

namespace fftbook {

/// A Program that also has `--trace`, starts the device, and says which device that is.
class GpuProgram : public Program {
 public:
  GpuProgram(const std::string& chapter, const std::string& description);

  struct Experiments {
    std::function<void(Report&)> timed;    ///< Run on a real GPU.
    std::function<void(Report&)> counted;  ///< Run in the emulator.
    std::function<void()> traced;          ///< Launches something small for `--trace` to draw, in place of either.
  };

  int run(int argc, char** argv, const Experiments& experiments);

  /// How long the CUDA runtime took to start, once run() has begun.
  [[nodiscard]] double startup_seconds() const { return startup_seconds_; }

 private:
  std::string trace_path_;
  double startup_seconds_ = 0;
};

/// Runs `transform` on `data` and validates the result, which is called `name` if it is wrong. Returns a function that
/// launches it again, to be timed or counted.
template <typename Point>
std::function<void()> validated(Report& report, const std::string& name, const BatchOf<Point>& data,
                                const std::type_identity_t<TransformOf<Point>>& transform);

/// The global memory traffic of `work`, as a multiple of that of one copy of `data`.
template <typename Point>
double round_trips(const Work& work, const BatchOf<Point>& data) {
  return static_cast<double>(work.global_bytes()) / static_cast<double>(2 * data.in.bytes());
}

/// What `timer` measures, as a multiple of the time of one copy of `data`.
template <typename Point>
double copy_times(const Timer& timer, const BatchOf<Point>& data) {
  return 1 / race(timer, copy_timer(data)).speedup;
}

/// What `launch` costs, in copies of `data`: by its time on a GPU, and by its round trips in the emulator.
template <typename Point>
double in_copies(const std::function<void()>& launch, const BatchOf<Point>& data) {
  return is_emulated ? round_trips(count_work(launch), data) : copy_times(gpu_timer(launch), data);
}

/// The rate at which `data` is read and written, if once through takes that long.
template <typename Point>
double gigabytes_a_second(const BatchOf<Point>& data, double seconds) {
  return 2e-9 * static_cast<double>(data.in.bytes()) / seconds;
}

inline Chart round_trips_chart(const std::vector<Series>& series, const std::string& memory = "global") {
  return linear_chart("Counted in the emulator", "round trips to " + memory + " memory", series);
}

/// Reports the emulator's counts for each source line that one `transform` of length `n` runs, under the key "lines".
void show_counts_by_line(Report& report, const DeviceTransform& transform, int n, std::size_t seed);

}  // namespace fftbook
