/// @file
/// The peers that a GPU benchmark has beside plain cuFFT. docs/performance.md says how to install the optional ones.
///
/// Each function gives nothing where its library is missing, and always in the emulator.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/lengths.hpp"
#include "gpu/cufft_plan.hpp"
#include "gpu/run_time/kernel.hpp"

namespace fftbook {

/// A device function that cuFFT calls in place of each load or each store.
struct Callback {
  enum class Kind { load_complex, load_real, store_complex };
  Kind kind;
  /// CUDA statements. They have `void* data`, `unsigned long long i` and `void* info`, and a store has `float2 value`.
  std::string body;
  const void* info = nullptr;  ///< On the device.
};

/// A plan in float with its callbacks compiled in, which takes some seconds. It needs CUDA 12.6.
std::optional<CufftPlan> plan_with_callbacks(const Lengths& shape, cufftType type, int batch,
                                             const std::vector<Callback>& callbacks);

/// A kernel that is written with cuFFTDx, at the fastest of a few numbers of elements to a thread.
/// @param n the length of its complex transforms in float, up to 4096.
/// @param count how many FFTs the grid has. Spare ones repeat the last.
/// @param parameters those of the kernel, in C++.
/// @param body its statements. They have the constants `N`, `E` and `T`, the thread's `t`, its `fft_id` and its
/// `values`, and the functions `forward()` and `inverse()`. Element t + e·T is `values[e]`. `memory` is the FFT's own N
/// elements of shared memory.
/// @param arguments the value of each, all of which are pointers.
std::function<void()> cufftdx_kernel(int n, std::int64_t count, const std::string& parameters, const std::string& body,
                                     const std::vector<const void*>& arguments);

/// VkFFT's forward transforms in float, from `in` to `out`. Any thread may make one.
std::function<void()> vkfft_transform(const Lengths& shape, std::size_t batch, bool is_real, const void* in, void* out);

}  // namespace fftbook
