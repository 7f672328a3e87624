#include <fmt/format.h>

#include <algorithm>

#include "gpu/stopwatch.hpp"
#include "support/text.hpp"
#include "timing/rivals/rivals.hpp"

namespace fftbook {
namespace {

constexpr const char* dx_frame = R"(
#include <cufftdx.hpp>
using namespace cufftdx;
constexpr int N = {n}, E = {elements}, T = N / E, F = {ffts};
using Either = decltype(Block() + Size<N>() + Type<fft_type::c2c>() + Precision<float>() + ElementsPerThread<E>() +
                        FFTsPerBlock<F>() + SM<{architecture}0>());
using Forward = decltype(Either() + Direction<fft_direction::forward>());
using Inverse = decltype(Either() + Direction<fft_direction::inverse>());
static_assert(Forward::shared_memory_size <= 8 * N * F && Forward::stride == T);
__global__ void __launch_bounds__(T * F) kernel({parameters}) {{
  extern __shared__ float4 block_memory[];
  [[maybe_unused]] float2* const memory = reinterpret_cast<float2*>(block_memory) + threadIdx.y * N;
  const int t = threadIdx.x;
  const long long fft_id = min(1LL * blockIdx.x * F + threadIdx.y, {count}LL - 1);
  using Value = Forward::value_type;
  Value values[E];
  const auto forward = [&] {{ Forward().execute(values, block_memory); }};
  [[maybe_unused]] const auto inverse = [&] {{ Inverse().execute(values, block_memory); }};
  {body}
}}
)";

}  // namespace

std::function<void()> cufftdx_kernel(int n, std::int64_t count, const std::string& parameters, const std::string& body,
                                     const std::vector<const void*>& arguments) {
  const std::string folders = FFTBOOK_CUFFTDX_INCLUDES;
  if (folders.empty()) return nullptr;
  const std::vector<int> choices{8, 16, 32};
  const auto ffts_at = [n](int elements) { return std::max(1, 128 * elements / n); };
  Strings texts, options;
  for (const std::string& folder : split(folders, ':')) options.push_back("-I" + folder);
  for (const int elements : choices) {
    texts.push_back(fmt::format(fmt::runtime(dx_frame), fmt::arg("n", n), fmt::arg("elements", elements),
                                fmt::arg("ffts", ffts_at(elements)), fmt::arg("architecture", card_architecture()),
                                fmt::arg("parameters", parameters), fmt::arg("count", count), fmt::arg("body", body)));
  }
  std::vector<KernelSource> sources;
  for (const std::string& text : texts) sources.push_back({{{"peer.cu", text}}, "kernel", options, true});
  precompile_kernels(sources);

  std::function<void()> fastest;
  double least = 0;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    const int ffts = ffts_at(choices[i]);
    const Launcher launcher = load_kernel(sources[i], dim3(n / choices[i], ffts), sizeof(float2) * n * ffts);
    const std::function<void()> launch = [=, pointers = arguments]() mutable {
      std::vector<void*> addresses(pointers.size());
      std::ranges::transform(pointers, addresses.begin(),
                             [](const void*& pointer) { return static_cast<void*>(&pointer); });
      launcher(static_cast<unsigned>((count - 1) / ffts + 1), nullptr, addresses.data());
    };
    if (const double seconds = best_seconds(launch); !fastest || seconds < least) fastest = launch, least = seconds;
  }
  return fastest;
}

}  // namespace fftbook
