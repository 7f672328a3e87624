/// @file
/// All that one batch needs on the GPU.
#pragma once

#include <map>

#include "gpu/cufft_plan.hpp"
#include "gpu/device_buffer.hpp"
#include "job.hpp"

namespace fftbook::ch20 {

/// A stream, with arrays and plans that no other stream uses. Each array has room for the job's largest batch.
class Lane {
 public:
  explicit Lane(const Job& job)
      : recipe(job.recipe),
        samples(job.capacity * recipe.samples),
        centres(job.capacity),
        padded(job.capacity * recipe.size),
        bins(job.capacity * recipe.bins()),
        phase_bins(bins.size()),
        spectra(bins.size()),
        window_(recipe.half_width + 1),
        phase_window_(recipe.phase_half_width + 1) {
    window_.upload(window_table(recipe.window, recipe.half_width).data());
    phase_window_.upload(window_table(recipe.window, recipe.phase_half_width).data());
    CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  }
  ~Lane() { cudaStreamDestroy(stream); }
  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;

  /// For `cufftExecD2Z` on `count` rows of `padded`, in this lane's stream.
  cufftHandle plan(int count) {
    const auto [entry, is_new] = plans_.try_emplace(count);
    if (is_new) {
      CUFFT_CHECK(cufftPlan1d(entry->second.receive(), recipe.size, CUFFT_D2Z, count));
      CUFFT_CHECK(cufftSetStream(entry->second.handle(), stream));
    }
    return entry->second.handle();
  }

  [[nodiscard]] Taper window() const { return {window_.data(), recipe.half_width, recipe.phase == Phase::mertz}; }
  [[nodiscard]] Taper phase_window() const { return {phase_window_.data(), recipe.phase_half_width, false}; }

  [[nodiscard]] bool has_been_used() const { return !plans_.empty(); }

  const Recipe recipe;
  cudaStream_t stream = nullptr;
  const DeviceBuffer<double> samples;
  const DeviceBuffer<Centre> centres;
  const DeviceBuffer<double> padded;
  const DeviceBuffer<double2> bins, phase_bins;
  const DeviceBuffer<double> spectra;

 private:
  const DeviceBuffer<double> window_, phase_window_;
  std::map<int, CufftPlan> plans_;
};

}  // namespace fftbook::ch20
