/// @file
/// Chapter 17's contract: three plans that each transform, multiply and transform back in one kernel.
///
/// `in` and `out` are device pointers, and may have more than 2³¹ elements. An `out` does not overlap `in` and holds
/// junk beforehand; `in` is left as it is. What a constructor takes is on the host.
///
/// The device functions that you write have their contracts above them in the starter and in given/ends.hpp. The plans
/// themselves are in given/plans.cuh.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "16_gpu_large/gpu_large.hpp"
#include "core/types.hpp"

/// Convolution, filtering and Bluestein's algorithm in one kernel.
namespace fftbook::ch17 {

/// Step `convolve`: loads `n` samples, calls convolve(), and stores the results. `n` is 2, 8, 64 or 288.
void run_convolve(const float2* in, float2* out, const float2* spectrum, int n);

enum class Fusion {
  where_it_fits,  ///< One kernel, unless the length has none or the card has too little shared memory.
  never           ///< Five steps through global memory, with chapter 16's plan for the two transforms.
};

/// What the three plans share: a filter's spectrum on the device, and the way to apply it.
class Convolver {
 public:
  /// @param filter all N of its values.
  /// @param is_fused whether a kernel will do the work. If not, N is a power of two.
  Convolver(std::span<const Complex> filter, bool is_fused);

  /// `count` convolutions of length N, between `ends`. Fused, it uses the kernels of the lengths in `Lengths`.
  template <typename Lengths, typename Ends>
  void run(const Ends& ends, std::int64_t count, cudaStream_t stream) const;

  /// The middle one of the five steps: multiplies each of `batch` transforms by the spectrum. In a fused plan, that has
  /// been divided by N.
  void multiply(float2* bins, int batch, cudaStream_t stream = nullptr) const;

  [[nodiscard]] int length() const { return static_cast<int>(spectrum_.size()); }
  [[nodiscard]] bool is_fused() const { return unfused_ == nullptr; }

 private:
  struct Unfused {
    Unfused(int n, std::int64_t most) : batch(most), plan(n, most), samples(most * n), bins(most * n) {}

    std::int64_t batch;
    ch16::Plan<float2> plan;
    DeviceBuffer<float2> samples, bins;
  };

  DeviceBuffer<float2> spectrum_;
  std::unique_ptr<Unfused> unfused_;  ///< A plan that has these arrays may be used on only one stream at a time.
};

/// Step `kernel`: circular convolutions with one filter.
class Convolution {
 public:
  /// @throws Error unless the filter's length is a power of two from 2 up. It is that of each signal too.
  explicit Convolution(std::span<const Complex> filter, Fusion fusion = Fusion::where_it_fits);

  /// For each of `batch` signals that lie end to end, `out[i]` = Σ `filter[j]`·`in[(i − j) mod n]`.
  void execute(const float2* in, float2* out, std::int64_t batch, cudaStream_t stream = nullptr) const;

  const Convolver convolver;
};

/// Step `overlap`: a filter for one signal of any length.
class Filter {
 public:
  /// @throws Error unless there are from 1 to 2²⁴ taps.
  explicit Filter(std::span<const Complex> taps, Fusion fusion = Fusion::where_it_fits);

  /// `out[i]` = Σ `taps[j]`·`in[i − j]`, for each i below `length`. Samples before the first count as zero.
  void execute(const float2* in, float2* out, std::int64_t length, cudaStream_t stream = nullptr) const;

  const Convolver convolver;
  const int overlap;  ///< The samples that a segment shares with the one before.
};

/// Step `bluestein`: transforms of any length.
class Bluestein {
 public:
  /// Up to 4096, it is one kernel on a card that has the room.
  /// @throws Error unless `n` is from 1 to 2²⁴.
  explicit Bluestein(int n, Fusion fusion = Fusion::where_it_fits);

  /// As ch15::fft().
  void execute(const float2* in, float2* out, std::int64_t batch, Direction direction,
               cudaStream_t stream = nullptr) const;

  const Convolver convolver;

 private:
  DeviceBuffer<float2> chirp_;
};

}  // namespace fftbook::ch17
