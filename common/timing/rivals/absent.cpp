// Stands in for the other files of this folder where there is no card to race on.

#include "timing/rivals/rivals.hpp"

namespace fftbook {

std::optional<CufftPlan> plan_with_callbacks(const Lengths& /*shape*/, cufftType /*type*/, int /*batch*/,
                                             const std::vector<Callback>& /*callbacks*/) {
  return std::nullopt;
}

std::function<void()> cufftdx_kernel(int /*n*/, std::int64_t /*count*/, const std::string& /*parameters*/,
                                     const std::string& /*body*/, const std::vector<const void*>& /*arguments*/) {
  return nullptr;
}

std::function<void()> vkfft_transform(const Lengths& /*shape*/, std::size_t /*batch*/, bool /*is_real*/,
                                      const void* /*in*/, void* /*out*/) {
  return nullptr;
}

}  // namespace fftbook
