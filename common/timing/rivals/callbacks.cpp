#include <cufftXt.h>
#include <fmt/format.h>

#include "gpu/run_time/compiler.hpp"
#include "timing/rivals/rivals.hpp"

namespace fftbook {

std::optional<CufftPlan> plan_with_callbacks([[maybe_unused]] const Lengths& shape, [[maybe_unused]] cufftType type,
                                             [[maybe_unused]] int batch,
                                             [[maybe_unused]] const std::vector<Callback>& callbacks) {
#if CUFFT_VERSION >= 11300
  using Kind = Callback::Kind;
  CufftPlan plan;
  CUFFT_CHECK(cufftCreate(plan.receive()));
  std::vector<CompiledKernel> compiled;  // cuFFT reads them when it makes the plan.
  compiled.reserve(callbacks.size());
  for (const Callback& callback : callbacks) {
    const bool is_store = callback.kind == Kind::store_complex, is_real = callback.kind == Kind::load_real;
    const std::string name = is_store ? "on_store" : "on_load";
    const std::string text =
        fmt::format("__device__ {} {}(void* data, unsigned long long i, {}void* info, void*) {{{}}}",
                    is_store  ? "void"
                    : is_real ? "float"
                              : "float2",
                    name, is_store ? "float2 value, " : "", callback.body);
    const CompiledKernel& function =
        compiled.emplace_back(compile_kernel({{{"callback.cu", text}}, name}, card_architecture(), Code::linkable));
    void* info = const_cast<void*>(callback.info);
    CUFFT_CHECK(cufftXtSetJITCallback(plan.handle(), function.symbol.c_str(), function.code.data(),
                                      function.code.size(),
                                      is_store  ? CUFFT_CB_ST_COMPLEX
                                      : is_real ? CUFFT_CB_LD_REAL
                                                : CUFFT_CB_LD_COMPLEX,
                                      &info));
  }
  std::vector<int> lengths(shape.begin(), shape.end());
  std::size_t work_bytes = 0;
  CUFFT_CHECK(cufftMakePlanMany(plan.handle(), static_cast<int>(lengths.size()), lengths.data(), nullptr, 1, 0, nullptr,
                                1, 0, type, batch, &work_bytes));
  return plan;
#else
  return std::nullopt;
#endif
}

}  // namespace fftbook
