/// @file
/// Chapter 16's contract: transforms that are too long for one block.
///
/// The arrays are as in chapter 15: device pointers to `batch` transforms of length `n`, perhaps with more than 2³¹
/// elements in all. Here `n` is a power of two from 2 to 2³⁰.
///
/// The device functions that you write have their contracts above them in the starter.
/// tests/chapters/16_gpu_large/kernels.cuh wraps them, so that the tests can reach them one at a time.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "16_gpu_large/given/passes.hpp"
#include "core/direction.hpp"
#include "gpu/device_buffer.hpp"

/// The four-step FFT on a GPU, and a tuner.
namespace fftbook::ch16 {

inline constexpr int longest = 1 << 30;

/// Where one butterfly of a pass is.
struct Column {
  std::int64_t start;  ///< The index of its transform's first element.
  unsigned b;          ///< Its number within that transform.
  unsigned count;      ///< How many butterflies each transform has: n / radix.
};

/// Step `columns`: what column_of() gives on the device.
Column find_column(std::int64_t number, int n, int radix);

/// The parts of a pass that run_parts() can run, with no butterfly between them.
enum class Parts {
  columns,   ///< Step `columns`: load_legs() and store_columns().
  twist,     ///< Step `twist`: each element is multiplied by its twiddle, and stays where it is.
  transpose  ///< Step `transpose`: the legs are loaded for you, and stored by store_rows().
};

/// `pass.radix` is 4, 8 or 128.
void run_parts(Parts parts, const float2* in, float2* out, int n, std::int64_t batch, Pass pass);

/// A pass that could be used, and what it would cost.
struct Option {
  Pass pass;
  double cost;
};

/// Step `tuner`: the factorisation for length `n` that costs least in all. Its first pass has l = 1, each pass's
/// l·radix is the next one's l, and the last one's is `n`. The `options` come in no order, and there is at least one
/// such factorisation.
Recipe cheapest(int n, std::span<const Option> options);

enum class Effort {
  estimate,  ///< Choose by rule of thumb, at once.
  measure    ///< Time every likely pass on this card.
};

/// Transforms of one length. Its members, apart from run_passes(), are in given/plan.cuh.
template <typename Point>
class Plan {
 public:
  /// @param n the length.
  /// @param most_batch the greatest batch that it will be given.
  /// @param effort how to choose a factorisation. A length that fits one block on this card needs none.
  /// @throws Error if `n` is not allowed, or the device's memory runs out.
  Plan(int n, std::int64_t most_batch, Effort effort = Effort::estimate);

  /// With a factorisation of at most three passes.
  /// @throws Error if it is not one for `n`, or is too much for this card.
  Plan(int n, std::int64_t most_batch, Recipe recipe);

  /// As ch15::fft(). A plan with three passes has a scratch array, so use it on one stream at a time.
  void execute(const Point* in, Point* out, std::int64_t batch, Direction direction,
               cudaStream_t stream = nullptr) const;

  [[nodiscard]] const Recipe& recipe() const { return recipe_; }

 private:
  /// Step `fft`: execute(), for a factorisation of two or three passes.
  void run_passes(const Point* in, Point* out, std::int64_t batch, Direction direction, cudaStream_t stream) const;

  int n_;
  std::int64_t most_batch_;
  Recipe recipe_;
  std::unique_ptr<DeviceBuffer<Point>> spare_;  ///< Scratch, as large as `out`. Only a plan of three passes has it.
};

/// Each pass that the tuner would try for a length that needs a factorisation, with its guessed cost or its seconds.
template <typename Point>
std::vector<Option> options_for(int n, std::int64_t batch, Effort effort);

}  // namespace fftbook::ch16
