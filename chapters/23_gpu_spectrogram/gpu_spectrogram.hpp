/// @file
/// Chapter 23's contract: transforms of real samples, and chapter 22's spectrogram and Welch's estimate in one kernel
/// each. Everything is in `float`.
///
/// Pointers are device pointers, and an array may have more than 2³¹ elements. An output does not overlap the input and
/// holds junk beforehand; the input is left as it is. What a constructor takes is on the host.
///
/// The device functions that you write have their contracts above them in the starter.
/// tests/chapters/23_gpu_spectrogram/kernels.cuh wraps the smaller ones, so that the tests can reach them one at a
/// time.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "23_gpu_spectrogram/given/shapes.hpp"
#include "gpu/device_buffer.hpp"

/// Real input on a GPU.
namespace fftbook::ch23 {

/// Step `unpack`: `in` has the M bins of Z, and `out` gets bins 0 to M − 1 of X.
void run_unpack(const float2* in, float2* out, int m);

/// Step `publish`: loads `n` points in the strided layout, calls publish(), and stores what shared memory then holds,
/// in reverse order. `n` is 8 or 256. With `is_half`, `From` is E/2, and only the upper half is stored.
void run_publish(const float2* in, float2* out, int n, bool is_half);

/// Step `mirror`: `out[i].x` gets the column in place i mod `width` of tile i / `width`, for each i below `columns`.
void run_column_in(float2* out, int width, int columns);

/// Step `frames`: `out` gets what load_frames() loads for each of `pairs` pairs. `n` is 8 or 64.
void run_load_frames(const Frames& frames, float2* out, int n, int pairs);

/// The two passes of a long transform. The first one's radix times the last one's is N/2.
struct TwoPasses {
  ch16::Pass first, last;
};

/// Steps `real` and `long`: forward transforms of real samples.
class RealFft {
 public:
  static constexpr int shortest = 4, longest = 1 << 22;

  /// In one block if this card has the room, and otherwise in two passes.
  /// @throws Error unless `n` is a power of two from `shortest` to `longest`, and the card can do it.
  explicit RealFft(int n);

  /// In two passes of your own choice.
  explicit RealFft(TwoPasses passes);

  /// Whether the first constructor would succeed.
  static bool can_do(std::size_t n);

  /// `in` has `batch` runs of N samples, and is aligned to 8 bytes. `out` gets bins 0 to N/2 of each, end to end. A
  /// plan of two passes makes itself a scratch array, no larger than `in`, so use it on one stream at a time.
  void execute(const float* in, float2* out, std::int64_t batch, cudaStream_t stream = nullptr);

 private:
  int n_;
  std::optional<TwoPasses> passes_;
  std::optional<DeviceBuffer<float2>> scratch_;
};

/// Chapter 22's Framing, on the device. Frames start `hop` samples apart.
class Spectra {
 public:
  /// @throws Error unless the window's length N is one of FrameLengths, not all its weights are zero, and `hop` is from
  /// 1 to N.
  Spectra(std::span<const double> window, std::size_t hop);

  [[nodiscard]] int size() const { return static_cast<int>(window_.size()); }
  [[nodiscard]] int bins() const { return size() / 2 + 1; }

  /// The frames of a spectrogram. As in chapter 22, frame 0 ends with the first `hop` samples, and the last frame is
  /// the last that starts within the recording.
  [[nodiscard]] Frames padded_frames(const float* samples, std::int64_t length) const;

  /// The frames of Welch's estimate: those that start at samples 0, `hop` and so on, and have no padding.
  /// @throws Error if there is none.
  [[nodiscard]] Frames whole_frames(const float* samples, std::int64_t length) const;

  /// Step `spectrogram`: `power` gets the squared magnitudes of bins 0 to N/2 of each frame, frame after frame.
  void spectrogram(const Frames& frames, float* power, cudaStream_t stream = nullptr) const;

  /// Step `welch`: `density` gets the one-sided power spectral density of `frames` at bins 0 to N/2, in the samples'
  /// unit squared per hertz. `rate` is samples a second.
  void welch(const Frames& frames, double rate, double* density, cudaStream_t stream = nullptr) const;

  /// What turns the sum of the powers of `frames` into a density.
  [[nodiscard]] double density_scale(const Frames& frames, double rate) const {
    return 1 / (rate * window_power_ * static_cast<double>(frames.count));
  }

 private:
  DeviceBuffer<float> window_;
  int hop_;
  double window_power_ = 0;  ///< The sum of the squares of the weights.
};

}  // namespace fftbook::ch23
