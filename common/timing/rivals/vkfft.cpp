#include <algorithm>
#include <memory>

#include "core/error.hpp"
#include "timing/rivals/rivals.hpp"

#ifdef VKFFT_BACKEND
#include <vkFFT.h>
#endif

namespace fftbook {

#ifdef VKFFT_BACKEND

namespace {

/// VkFFT keeps the addresses of these.
struct VkfftPlan {
  ~VkfftPlan() { deleteVkFFT(&application); }

  VkFFTApplication application{};
  CUdevice device = 0;
  void *in = nullptr, *out = nullptr;
};

void check_vkfft(VkFFTResult status) {
  if (status != VKFFT_SUCCESS) throw Error(std::string("VkFFT failed: ") + getVkFFTErrorString(status));
}

}  // namespace

std::function<void()> vkfft_transform(const Lengths& shape, std::size_t batch, bool is_real, const void* in,
                                      void* out) {
  const auto plan = std::make_shared<VkfftPlan>();
  plan->in = const_cast<void*>(in);
  plan->out = out;
  CUDA_CHECK(cudaGetDevice(&plan->device));
  CUDA_CHECK(cudaSetDevice(plan->device));  // That gives this thread a context.
  VkFFTConfiguration settings{};
  settings.FFTdim = shape.size();
  std::reverse_copy(shape.begin(), shape.end(), settings.size);
  settings.numberBatches = batch;
  settings.device = &plan->device;
  settings.makeForwardPlanOnly = 1;
  settings.isInputFormatted = 1;
  settings.inputBuffer = &plan->in;
  settings.buffer = &plan->out;
  settings.performR2C = is_real ? 1 : 0;
  if (is_real) settings.inputBufferStride[0] = shape.back();
  check_vkfft(initializeVkFFT(&plan->application, settings));
  return [plan] {
    VkFFTLaunchParams launch{};
    check_vkfft(VkFFTAppend(&plan->application, -1, &launch));
  };
}

#else

std::function<void()> vkfft_transform(const Lengths& /*shape*/, std::size_t /*batch*/, bool /*is_real*/,
                                      const void* /*in*/, void* /*out*/) {
  return nullptr;
}

#endif

}  // namespace fftbook
